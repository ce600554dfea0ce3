"""Refuses a rewrite that changes what its sentence says."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from functools import cache

from pragsum.checking import Evidence
from pragsum.enrichment.patterns import patterns_of

_NUMBER = re.compile(r"(?:(?<![\w%)])[-−](?=[£$€]?\d)|[£$€])*\d+(?:[.,]\d+)*")
_DIRECTIONS = ("up", "down", "negation", "profit", "loss")


def fault_of(rewrite: str, sentence: str, source: str, language: str | None) -> str | None:
    """Numbers and directions must stay, in their order, and any more must come from the source."""
    for what, find in (("a number", _NUMBER.findall), ("a direction", _directions(language))):
        kept, given = find(rewrite), find(sentence)
        added = Counter(kept) - Counter(given) - Counter(find(source))
        if added or not _is_within(given, kept):
            return f"it changes {what}"
    evidence = Evidence([f"{sentence} {source}"], language)
    # Where the check misreads the sentence itself, it can't judge a rewrite.
    return None if evidence.check(sentence).fault else evidence.check(rewrite).fault


def _is_within(given: Sequence[str], kept: Sequence[str]) -> bool:
    rest = iter(kept)
    return all(each in rest for each in given)


@cache
def _directions(language: str | None) -> Callable[[str], list[str]]:
    words = patterns_of(language)
    named = "|".join(f"(?P<{name}>{words[name]})" for name in _DIRECTIONS)
    pattern = re.compile(rf"\b(?:{named})\b", re.IGNORECASE)
    return lambda text: [str(match.lastgroup) for match in pattern.finditer(text)]
