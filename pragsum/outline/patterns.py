"""The outline's patterns from a language's `sections.toml`. All match folded words."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from itertools import count
from typing import Any, cast

from pragsum.languages import language_data
from pragsum.outline.model import KINDS, STATEMENT_KINDS, Kind
from pragsum.text.phrases import any_phrase, at_word_start


@dataclass(frozen=True, slots=True)
class Patterns:
    # For a title at the start of a line, and for one further in. `kind_of` reads their matches.
    leading_title: re.Pattern[str]
    inner_title: re.Pattern[str]
    salutation: re.Pattern[str]
    sign_off: re.Pattern[str]
    # For words with a space before the first, which lets the search skip from space to space.
    signer: re.Pattern[str]
    writer: re.Pattern[str]
    referral: re.Pattern[str]
    group: re.Pattern[str]
    parent: re.Pattern[str]


@cache
def patterns_of(language: str | None) -> Patterns:
    data = language_data(language, "sections")
    english = language_data(None, "sections")
    return Patterns(
        leading_title=re.compile(_title_pattern(language, is_leading=True)),
        inner_title=re.compile(f" (?:{_title_pattern(language, is_leading=False)})"),
        salutation=re.compile(any_phrase(data["salutations"])),
        sign_off=re.compile(any_phrase(data["sign_offs"])),
        signer=re.compile(rf" (?:{any_phrase(data['signers'])})\b"),
        writer=re.compile(rf"\b(?:{any_phrase(data['writer'])})\b"),
        referral=re.compile(any_phrase(data["referrals"])),
        group=at_word_start(data["group"] + english["group"]),
        parent=at_word_start(data["parent"] + english["parent"]),
    )


def _title_pattern(language: str | None, *, is_leading: bool) -> str:
    """The language's own titles and the English ones, which reports borrow."""
    files = [language_data(code, "sections") for code in dict.fromkeys((language, "en"))]
    numbers = count()

    def choices(kinds: Iterable[Kind], sources: list[dict[str, Any]]) -> str:
        # An empty group after a title names it. A group around it would be several times slower,
        # as the engine skips a choice at once only where that starts with a letter.
        return "|".join(
            f"{any_phrase([title.removeprefix('^')])}(?P<{kind}__{next(numbers)}>)"
            for kind in kinds
            for data in sources
            for title in data["titles"][kind]
            if is_leading or title[0] != "^"
        )

    kinds = [kind for kind in KINDS if kind in STATEMENT_KINDS]
    statements = [
        f"(?:{'' if is_leading else any_phrase(data['statement_lead_ins'])})"
        f"{any_phrase([data['statement_prefix']])}(?:{choices(kinds, [data])})"
        for data in files
    ]
    return "|".join([choices([kind for kind in KINDS if kind not in kinds], files), *statements])


def kind_of(title: re.Match[str]) -> Kind:
    return cast(Kind, str(title.lastgroup).partition("__")[0])
