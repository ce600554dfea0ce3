"""What every reader gives, whatever the file's format."""

from dataclasses import dataclass
from itertools import accumulate
from typing import Literal

import msgspec

from pragsum.errors import UnreadableError

BlockKind = Literal["heading", "paragraph", "list_item", "table_row"]


# A report has thousands, and a frozen dataclass takes ten times as long to make.
class Block(msgspec.Struct, frozen=True, gc=False):
    """A heading, paragraph, list item or table row.

    `text` is NFC, on one line, and has single spaces and no control characters, except that tabs
    part a table row's cells. A list item starts with its mark and a space, as in "• " or "2. ".
    """

    kind: BlockKind
    text: str
    page: int | None = None
    # Where the text runs on to a later page: (offset in `text`, that page).
    page_turns: tuple[tuple[int, int], ...] = ()
    # A heading's depth, 1 for the largest; 0 where the format doesn't tell.
    level: int = 0
    # A paragraph or list item that is all in bold type, as a risk factor's heading is.
    is_bold: bool = False

    def page_at(self, offset: int) -> int | None:
        turned = [page for start, page in self.page_turns if start <= offset]
        return turned[-1] if turned else self.page


@dataclass(frozen=True, slots=True)
class Fact:
    """An inline XBRL fact about the whole entity. A number has its scale and sign applied."""

    concept: str
    value: str | float
    # An ISO currency, for amounts and amounts a share.
    currency: str | None = None
    # ISO dates; an instant has only an end.
    period_start: str | None = None
    period_end: str | None = None
    # The first cell of the table row in which the fact is printed.
    label: str | None = None


@dataclass(frozen=True, slots=True)
class Content:
    """A file as its format's reader finds it, before language, company and year are known."""

    blocks: tuple[Block, ...]
    facts: tuple[Fact, ...] = ()
    # Running headers and footers that were dropped, the most repeated first: they name the company.
    furniture: tuple[str, ...] = ()
    ocr_pages: tuple[int, ...] = ()
    # Pages that needed OCR, and were left out for want of it.
    skipped_pages: tuple[int, ...] = ()


@dataclass(frozen=True, slots=True)
class Document:
    blocks: tuple[Block, ...]
    # ISO 639-1.
    language: str | None = None
    company: str | None = None
    fiscal_year: int | None = None
    facts: tuple[Fact, ...] = ()
    ocr_pages: tuple[int, ...] = ()
    skipped_pages: tuple[int, ...] = ()
    # The last day of the reported period, as an ISO date.
    period_end: str | None = None
    # False for a report on another period, such as a half-year, and for what is no report.
    is_annual: bool = True

    @property
    def text(self) -> str:
        """A block a line. Chunks are offsets into this."""
        return "\n".join([block.text for block in self.blocks])

    @property
    def block_starts(self) -> list[int]:
        """Each block's offset in `text`, and then where one more would start."""
        return list(accumulate([len(block.text) + 1 for block in self.blocks], initial=0))


@dataclass(frozen=True, slots=True)
class Entry:
    """One of a file's documents, or why it can't be read. A file of one has no `key`."""

    key: str | None
    document: Document | UnreadableError
    # Reference summaries that stand in the same file.
    references: tuple[str, ...] = ()
