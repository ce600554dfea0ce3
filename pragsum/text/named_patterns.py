"""Patterns from a language's lists of words, for text that is folded with its offsets kept."""

import re
from collections.abc import Iterator, Mapping

from pragsum.text.folding import fold_keeping_offsets

_NO_LETTER_NEXT = r"(?![^\W\d_])"


def pattern_of(entries: str) -> str:
    spelled = "|".join(fold_keeping_offsets(entries).split()).replace("*", r"\w*")
    spelled = spelled.replace("_?", "[ -]?").replace("_", "[ '-]+")
    return re.sub(r"(?<!\\)\((?!\?)", "(?:", spelled) or "(?!)"


class NamedPatterns:
    """One regular expression for several named patterns. A match gives the pattern's name."""

    def __init__(self, table: Mapping[str, str], before: str = "", after: str = _NO_LETTER_NEXT):
        self._names = list(table)
        groups = "|".join(f"({pattern_of(entries)})" for entries in table.values())
        self._pattern = re.compile(f"{before}(?:{groups}){after}")

    def at(self, folded: str, position: int) -> tuple[str, int] | None:
        """The name that fits here, and where it ends."""
        match = self._pattern.match(folded, position)
        return (self._names[(match.lastindex or 1) - 1], match.end()) if match else None

    def find(self, folded: str) -> Iterator[tuple[str, int, int]]:
        for match in self._pattern.finditer(folded):
            yield self._names[(match.lastindex or 1) - 1], *match.span()
