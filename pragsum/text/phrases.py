"""Patterns for text that `fold_words` has folded, from phrases as a language's file writes them."""

import re
from collections.abc import Iterable

from pragsum.text.folding import fold_apostrophes

_CAPTURING_GROUP = re.compile(r"\((?!\?)")


def any_phrase(phrases: Iterable[str]) -> str:
    """Its groups capture nothing, so a match's `lastgroup` is a named group around it."""
    return _CAPTURING_GROUP.sub("(?:", "|".join(map(fold_apostrophes, phrases)))


def at_word_start(phrases: Iterable[str]) -> re.Pattern[str]:
    return re.compile(rf"(?<![^ ])(?:{any_phrase(phrases)})")
