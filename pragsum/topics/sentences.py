"""All of a report's sentences that could be on a topic, with the headings between them."""

import re
from collections.abc import Iterator

from pragsum.documents.model import Block, BlockKind, Document
from pragsum.outline import Part, outline_of
from pragsum.outline.model import NO_LABEL
from pragsum.ranking.sections import sections_of
from pragsum.ranking.units import Unit
from pragsum.text.sentences import split_sentences

_SKIPPED: tuple[Part, ...] = ("audit_report", "appended")
# What these parts say in words alone is policy and procedure, the same in every report.
_READ_FOR_FIGURES: tuple[Part, ...] = ("notes", "remuneration")
_DIGIT = re.compile("[0-9]")
_CELL = re.compile("[^\t]{60,}")
_SHORTEST_TWO_SENTENCES = 40
# In words. A 10-K states each risk in a heading.
_LONGEST_HEADING = 8


def read_sentences(document: Document) -> list[Unit]:
    outline = outline_of(document)
    units = []
    for span, section in zip(outline.spans, sections_of(document), strict=True):
        depth = 0
        for index in range(span.start, span.end) if span.part not in _SKIPPED else ():
            block = document.blocks[index]
            if span.part not in _READ_FOR_FIGURES or _DIGIT.search(block.text):
                kind, label = _kind(block), outline.labels.get(index, NO_LABEL)
                units += [
                    Unit(block.text[start:end], kind, index, start, section, label, depth + start)
                    for start, end in _spans(block, kind, document.language)
                ]
            depth += len(block.text)
    return units


def _kind(block: Block) -> BlockKind:
    is_statement = block.text.endswith(".") and block.text.count(" ") >= _LONGEST_HEADING
    if block.kind == "table_row" or (block.kind == "heading" and is_statement):
        return "paragraph"
    return block.kind


def _spans(block: Block, kind: BlockKind, language: str | None) -> Iterator[tuple[int, int]]:
    """Of a table, only the cells that hold prose, as a table of risks does."""
    if block.kind == "table_row":
        for cell in _CELL.finditer(block.text):
            for start, end in split_sentences(cell[0], language):
                yield cell.start() + start, cell.start() + end
    elif kind != "heading" and len(block.text) >= _SHORTEST_TWO_SENTENCES:
        yield from split_sentences(block.text, language)
    elif block.text:
        yield 0, len(block.text)
