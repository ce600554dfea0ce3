"""An outline: spans of blocks that cover a document, each in one part of the report."""

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from operator import attrgetter, itemgetter
from typing import Literal, get_args

Part = Literal[
    "letter", "highlights", "business", "review", "outlook", "risks", "governance", "remuneration",
    "audit_report", "income_statement", "balance_sheet", "cash_flow", "other_statement", "notes",
    "appended", "contents", "legal", "other",
]  # fmt: skip
PARTS: tuple[Part, ...] = get_args(Part)
STATEMENTS: tuple[Part, ...] = ("income_statement", "balance_sheet", "cash_flow", "other_statement")
# Whose accounts a span holds: the consolidated group's, or the parent company's alone.
Entity = Literal["group", "parent"]


@dataclass(frozen=True, slots=True)
class Span:
    """The blocks from `start` up to `end`. A part may have many spans, also side by side."""

    part: Part
    start: int
    end: int
    title: str | None = None
    # None where the report doesn't say, as a company without subsidiaries doesn't.
    entity: Entity | None = None


@dataclass(frozen=True, slots=True)
class Outline:
    spans: tuple[Span, ...]
    # The index and the text of each block that is a title, in order.
    titles: tuple[tuple[int, str], ...]

    def span_at(self, block: int) -> Span:
        return self.spans[bisect_right(self.spans, block, key=attrgetter("start")) - 1]

    def part_at(self, block: int) -> Part:
        return self.span_at(block).part

    def spans_of(self, *parts: Part) -> list[Span]:
        return [span for span in self.spans if span.part in parts]

    def blocks_of(self, *parts: Part) -> Iterator[int]:
        """The indexes of the blocks in these parts, in order."""
        for span in self.spans_of(*parts):
            yield from range(span.start, span.end)

    def title_at(self, block: int) -> str | None:
        """The nearest title at or above the block in its span, or else the span's own."""
        span = self.span_at(block)
        place = bisect_right(self.titles, block, key=itemgetter(0)) - 1
        if place >= 0 and self.titles[place][0] >= span.start:
            return self.titles[place][1]
        return span.title
