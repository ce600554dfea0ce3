"""Where the name of a firm of accountants starts and ends."""

import re
from functools import cache

from pragsum.languages import language_data
from pragsum.text.folding import fold

# A shorter name, such as "EY", matches only as it is listed.
_SHORTEST_IN_ANY_CASE = 4
_CAPITAL = "[A-ZÀ-ÞΆ-Ω]"


@cache
def firm_pattern(language: str | None) -> re.Pattern[str]:
    """A known firm's name, or capitalized words that their end or what follows shows to be one."""
    known, ending, form, stop, profession, not_after = (
        _any_of(_listed(language, key), in_any_case=key == "networks")
        for key in (
            "networks",
            "endings",
            "legal_forms",
            "not_in_names",
            "professions",
            "not_after",
        )
    )
    # Looking for the capital first spares most words the long lists.
    word = rf"(?={_CAPITAL})(?!(?i:{stop})\b){_CAPITAL}[\w'’+-]*(?:\.\w)*(?:(?<=\b\w)\.)?"
    first = rf"(?={_CAPITAL})(?!(?=[A-Z.]+(?!\w))(?:{ending})(?!\w)|(?:{form})(?!\w)){word}"
    more = rf"(?:,? (?:[&+] )?{word}| \([A-Z]+\))"
    tail = rf"(?:(?: \([A-Z]+\))?,? (?:{ending}|{form})(?!\w))"
    return re.compile(
        rf"(?<![\w&-])(?:(?P<known>{known})(?!\w)(?:{more}{{0,4}}?{tail}++)?"
        rf"|{first}{more}{{0,4}}?,? (?:{ending})(?!\w){tail}*+(?! (?i:{not_after}))"
        rf"(?: (?P<member_of>{known}))?"
        rf"|(?:(?<=of ){first}|{first}{more}){more}{{0,3}}?(?=,?\s\(?(?i:{profession})))"
    )


def name_and_network(firm: re.Match[str], language: str | None) -> tuple[str, str | None]:
    """The name with a known firm's own spelling, and what all of that firm's names share."""
    printed = firm["known"] or firm["member_of"] or ""
    for network in _listed(language, "networks"):
        for name in network.split("|"):
            if fold(name) == fold(printed):
                return firm[0].replace(printed, name), network
    return firm[0], None


def _listed(language: str | None, key: str) -> list[str]:
    tables = (language_data(code, "details")["auditor"] for code in (language, None))
    return [entry for table in tables for entry in table[key]]


def _any_of(entries: list[str], *, in_any_case: bool) -> str:
    names = {name for entry in entries for name in entry.split("|")}
    return "|".join(
        f"(?i:{re.escape(name)})"
        if in_any_case and len(name) >= _SHORTEST_IN_ANY_CASE
        else f"{re.escape(name)}|{re.escape(name.upper())}"
        for name in sorted(names, key=lambda name: (-len(name), name))
    )
