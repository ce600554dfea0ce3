"""Where sentences start and end."""

import re
from dataclasses import dataclass
from functools import cache

from pragsum.documents.languages import language_data

_OPENERS = "\"'“‘„‚«»([¿¡"
_CLOSERS = "\"'”’“‘»«)]"
# "J", "U.S" and "S.p.A", each before its last stop.
_INITIALS = re.compile(r"(?:[^\W\d_]{1,2}[.-]+)*[^\W\d_]")
_LONGEST_WORD = 40


@dataclass(frozen=True, slots=True)
class _Rules:
    boundary: re.Pattern[str]
    abbreviations: frozenset[str]
    before_numbers: frozenset[str]
    final_abbreviations: frozenset[str]
    starters: frozenset[str]
    ordinal_stop: bool


@cache
def _rules(language: str | None) -> _Rules:
    data = language_data(language)["sentences"]
    ends, closers, openers = re.escape(data["ends"]), re.escape(_CLOSERS), re.escape(_OPENERS)
    return _Rules(
        boundary=re.compile(
            rf"[{ends}](?:[{closers}]{{1,3}}| »(?= ))?(?=\s+(?:[{openers}] ?){{0,3}}([^\W\d_]+|\S))"
            r"|\n|[。！？]"
        ),
        abbreviations=frozenset(data["abbreviations"].split()),
        before_numbers=frozenset(data["before_numbers"].split()),
        final_abbreviations=frozenset(data["final_abbreviations"].split()),
        starters=frozenset(data["starters"].split()),
        ordinal_stop=data["ordinal_stop"],
    )


def split_sentences(text: str, language: str | None) -> list[tuple[int, int]]:
    """Each sentence's start and end, without the white space around it. A line break ends one."""
    rules = _rules(language)
    spans = []
    start = 0
    for match in rules.boundary.finditer(text):
        if match[1] is None or _ends_sentence(text, start, match.start(), match[1], rules):
            spans.append((start, match.end()))
            start = match.end()
    spans.append((start, len(text)))
    trimmed = []
    for start, end in spans:
        sentence = text[start:end].lstrip()
        if sentence:
            trimmed.append((end - len(sentence), end - len(sentence) + len(sentence.rstrip())))
    return trimmed


def _ends_sentence(text: str, start: int, stop: int, following: str, rules: _Rules) -> bool:
    if following.islower() or following in ",;:.%-–":
        return False
    if text[stop] != ".":
        return True
    earlier, _, word = text[max(start, stop - _LONGEST_WORD) : stop].rpartition(" ")
    word = word.lstrip(_OPENERS).rpartition("'")[2].rpartition("’")[2]
    lowered = word.lower()
    if lowered in rules.abbreviations and not (word.isupper() and following in rules.starters):
        return False
    if lowered in rules.before_numbers and following.isdigit():
        return False
    if word.replace(".", "").isdigit():
        if not earlier.strip():
            return False  # the number of a list item or a heading
        if rules.ordinal_stop and len(word.rpartition(".")[2]) <= 2:
            return following in rules.starters
        return True
    if lowered in rules.final_abbreviations or _INITIALS.fullmatch(word):
        return following in rules.starters
    return True
