"""A company's name in a form that all its spellings share."""

import re
from functools import cache, lru_cache
from typing import NamedTuple

from pragsum.documents.metadata.names import Name
from pragsum.languages import known_languages, language_data
from pragsum.text.folding import fold_words

_LONGEST_ID = 60
_LONGEST_FORM_WORDS = 5
_SPACED_INITIAL = re.compile(r"(?<=\b\w) (?=\w\b)")


class CompanyName(NamedTuple):
    """A parent and its subsidiary may differ only in their legal forms, so the form is kept."""

    stem: str
    # None where the name is printed without one.
    form: str | None


@lru_cache(4096)
def parse_name(name: str) -> CompanyName:
    stem, form = _split(name)
    return CompanyName(Name(" ".join(word for word in stem if word != "and"), name).key, form)


def id_from_name(name: str) -> str:
    """ "NIKE, Inc." gives "nike"."""
    stem, _ = _split(name)
    return "-".join(stem)[:_LONGEST_ID].rstrip("-")


def name_words(name: str) -> list[str]:
    """Folded, and without a leading "The" or the legal form."""
    return _split(name)[0]


def _split(name: str) -> tuple[list[str], str | None]:
    words = _SPACED_INITIAL.sub("", fold_words(name)).split()
    if len(words) > 1 and words[0] == "the":
        del words[0]
    for length in range(min(_LONGEST_FORM_WORDS, len(words) - 1), 0, -1):
        if form := _forms().get("".join(words[-length:])):
            return words[:-length], form
    return words, None


@cache
def _forms() -> dict[str, str]:
    """Those of all languages, as a translation keeps the company's own."""
    tables = [language_data(code, "metadata") for code in known_languages()]
    forms = {_squeezed(form): _squeezed(form) for table in tables for form in table["legal_forms"]}
    for code in known_languages():
        for spellings in language_data(code, "companies")["same_forms"]:
            forms |= dict.fromkeys(map(_squeezed, spellings), _squeezed(spellings[0]))
    return forms


def _squeezed(form: str) -> str:
    return fold_words(form).replace(" ", "")
