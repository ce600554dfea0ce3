"""A document with what reading its tables takes: its language's words, a search, and its rows."""

import re
from collections.abc import Iterator

from pragsum.documents.model import Document
from pragsum.documents.search import searchable
from pragsum.figures.tables.rows import Row, rows_in
from pragsum.figures.vocabulary import vocabulary

_RUNS_IN = re.compile(r"[.,]?\d")


class Report:
    def __init__(self, document: Document) -> None:
        self.document = document
        self.search = searchable(document)
        self.text = self.search.text
        self.words = vocabulary(document.language)
        self._rows: dict[int, list[Row]] = {}

    def rows_of(self, block: int) -> list[Row]:
        if block not in self._rows:
            text = self.document.blocks[block].text
            self._rows[block] = rows_in(text, self.search.starts[block], self.words)
        return self._rows[block]

    def rows_from(self, offset: int) -> Iterator[Row]:
        for block in range(self.search.block_at(offset), len(self.document.blocks)):
            yield from (row for row in self.rows_of(block) if row.offset >= offset)

    def rows_above(self, offset: int) -> Iterator[Row]:
        """The nearest first."""
        for block in range(self.search.block_at(offset), -1, -1):
            yield from (row for row in reversed(self.rows_of(block)) if row.offset < offset)

    def holds(self, needles: str, start: int = 0, end: int | None = None) -> bool:
        """Whether a stretch of the text has any of the language's needles of that name."""
        return self.search.holds(self.words.needles[needles], start, end)

    def find_number(self, digits: str) -> list[int]:
        """Where a number stands by itself. One of a digit or two is too common to tell anything."""
        if sum(map(str.isdigit, digits)) < 3:
            return []
        return [
            offset
            for offset in self.search.find([digits])
            if not _RUNS_IN.match(self.search.around(offset, 2, 0)[::-1])
            and not _RUNS_IN.match(self.text, offset + len(digits))
        ]
