"""All of a report's sentences that could be on a topic, with the headings between them."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator

from pragsum.documents.model import Block, BlockKind, Document
from pragsum.documents.search import searchable
from pragsum.outline import Part, outline_of
from pragsum.outline.model import NO_LABEL
from pragsum.ranking.sections import sections_of
from pragsum.ranking.units import Unit
from pragsum.text.folding import fold_words
from pragsum.text.sentences import split_sentences
from pragsum.topics.phrases import phrases_of

_SKIPPED: tuple[Part, ...] = ("audit_report", "appended")
# What these parts say in words alone is policy and procedure, the same in every report.
_READ_FOR_FIGURES: tuple[Part, ...] = ("notes", "remuneration")
_DIGIT = re.compile("[0-9]")
_CELL = re.compile("[^\t]{60,}")
# In characters.
_SHORTEST_TWO_SENTENCES = 40
_LONGEST_PARENT_SECTION = 15_000
# The company's name heads the cover too.
_OPENING = 50_000
# In words. A 10-K states each risk in a heading.
_LONGEST_HEADING = 8
# A heading with no level reaches to the next heading.
_UNRANKED = 99


def read_sentences(document: Document, blocks: Iterable[int] | None = None) -> list[Unit]:
    """Of the whole report, or only of some blocks."""
    outline, starts = outline_of(document), searchable(document).starts
    sections, units = sections_of(document), []
    firsts = [span.start for span in outline.spans]
    for index in groups_blocks(document) if blocks is None else sorted(blocks):
        place = bisect_right(firsts, index) - 1
        block, span = document.blocks[index], outline.spans[place]
        is_read = span.part not in _READ_FOR_FIGURES or _DIGIT.search(block.text)
        if span.part in _SKIPPED or not is_read:
            continue
        kind, label = _kind(block), outline.labels.get(index, NO_LABEL)
        depth = starts[index] - starts[span.start] - (index - span.start)
        units += [
            Unit(block.text[start:end], kind, index, start, sections[place], label, depth + start)
            for start, end in _spans(block, kind, document.language)
        ]
    return units


def groups_blocks(document: Document) -> Iterator[int]:
    """All but those under a heading on the parent company alone, up to the next of its rank."""
    parent_only = phrases_of(document.language).parent_only
    level = skipped = offset = 0
    for index, block in enumerate(document.blocks):
        rank = block.level or _UNRANKED
        if block.kind == "heading" and (not level or rank <= level):
            is_parents = offset > _OPENING and parent_only.search(fold_words(block.text))
            level = rank if is_parents else 0
            skipped = 0
        skipped += len(block.text)
        offset += len(block.text)
        if not level or skipped > _LONGEST_PARENT_SECTION:
            yield index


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
