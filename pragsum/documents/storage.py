"""A document as the record keeps it: its text, which SQL can read, and all else as JSON."""

from dataclasses import dataclass

import msgspec

from pragsum.documents.model import Block, BlockKind, Document, Fact


class _Layout(msgspec.Struct):
    """A stored format: add fields with defaults, and change none."""

    # Each line's kind, page, page turns and level.
    lines: list[tuple[BlockKind, int | None, tuple[tuple[int, int], ...], int]]
    language: str | None
    company: str | None
    fiscal_year: int | None
    facts: tuple[Fact, ...]
    ocr_pages: tuple[int, ...]
    period_end: str | None = None
    is_annual: bool = True
    skipped_pages: tuple[int, ...] = ()
    bold_lines: tuple[int, ...] = ()


@dataclass(frozen=True)
class StoredDocument:
    text: str
    layout: str
    # A user's, where given, in place of those that were read.
    language: str | None = None
    fiscal_year: int | None = None
    period_end: str | None = None

    @classmethod
    def of(cls, document: Document) -> "StoredDocument":
        layout = _Layout(
            [(block.kind, block.page, block.page_turns, block.level) for block in document.blocks],
            document.language,
            document.company,
            document.fiscal_year,
            document.facts,
            document.ocr_pages,
            period_end=document.period_end,
            is_annual=document.is_annual,
            skipped_pages=document.skipped_pages,
            bold_lines=tuple(index for index, one in enumerate(document.blocks) if one.is_bold),
        )
        return cls(document.text, msgspec.json.encode(layout).decode())

    def restore(self) -> Document:
        layout = msgspec.json.decode(self.layout, type=_Layout)
        lines = zip(self.text.split("\n"), layout.lines, strict=True)
        blocks = [Block(line[0], text, *line[1:]) for text, line in lines]
        for index in layout.bold_lines:
            blocks[index] = msgspec.structs.replace(blocks[index], is_bold=True)
        return Document(
            tuple(blocks),
            self.language or layout.language,
            layout.company,
            self.fiscal_year or layout.fiscal_year,
            layout.facts,
            layout.ocr_pages,
            layout.skipped_pages,
            period_end=self.period_end or layout.period_end,
            is_annual=layout.is_annual,
        )
