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

# What a title can announce. Where two titles start at the same word, the earlier kind here wins.
Kind = Literal[
    "contents", "disclaimer", "auditor", "supervisory", "remuneration", "governance", "notes",
    "income_statement", "comprehensive_income", "balance_sheet", "cash_flow", "other_statement",
    "notice", "reference", "letter", "chief", "highlights", "directors_report", "review",
    "results", "business", "outlook", "risks", "board", "business_detail", "review_detail", "other",
]  # fmt: skip
KINDS: tuple[Kind, ...] = get_args(Kind)
STATEMENT_KINDS = frozenset({*STATEMENTS, "comprehensive_income"})
# For each kind, the part that it opens.
PART_OF_KIND: dict[Kind | None, Part] = {
    **{kind: part for kind in KINDS for part in PARTS if kind == part},
    "disclaimer": "legal", "notice": "legal", "auditor": "audit_report", "reference": "other",
    "supervisory": "governance", "board": "governance", "chief": "letter",
    "comprehensive_income": "income_statement", "directors_report": "review", "results": "review",
    "review_detail": "review", "business_detail": "business", None: "other",
}  # fmt: skip

# The outline's coarse division. The narrative has the highlights, letters and reviews, and the
# formalities are notices and directories.
ChapterName = Literal[
    "narrative", "risks", "governance", "remuneration", "audit_report", "income_statement",
    "balance_sheet", "cash_flow", "other_statement", "notes", "formalities",
]  # fmt: skip
CHAPTERS: tuple[ChapterName, ...] = get_args(ChapterName)
# For each kind, the chapter that it belongs in.
CHAPTER_OF_KIND: dict[Kind | None, ChapterName] = {
    **dict.fromkeys((*KINDS, None), "narrative"),
    **{kind: chapter for kind in KINDS for chapter in CHAPTERS if kind == chapter},
    "auditor": "audit_report", "supervisory": "governance", "board": "governance",
    "comprehensive_income": "income_statement", "notice": "formalities", "reference": "formalities",
}  # fmt: skip


@dataclass(frozen=True, slots=True)
class Label:
    """What a short line says of the report's structure."""

    kind: Kind | None = None
    # The title is most of the line, so the line needs no heading's type to count as one.
    is_bare_title: bool = False
    starts_with_title: bool = False
    is_salutation: bool = False
    is_sign_off: bool = False
    is_signature: bool = False


NO_LABEL = Label()


@dataclass(frozen=True, slots=True)
class Span:
    """The blocks from `start` up to `end`. A part may have many spans, also side by side."""

    part: Part
    start: int
    end: int
    title: str | None = None
    # None where the report doesn't say, as a company without subsidiaries doesn't.
    entity: Entity | None = None
    # What its title announces, which is finer than the part: a chief executive's letter, say.
    kind: Kind | None = None
    # Its title's level; 0 where the format doesn't tell, and the span's end is less sure.
    level: int = 0


@dataclass(frozen=True, slots=True)
class Outline:
    spans: tuple[Span, ...]
    # The index and the text of each block that is a title, in order.
    titles: tuple[tuple[int, str], ...]
    # By block, for the few that have one.
    labels: dict[int, Label]
    # Whether a letter has enough text to summarize the year.
    has_letter: bool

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
