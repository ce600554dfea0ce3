"""A stretch of a document's text with the cited words marked, for want of a printed page."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from pragsum.citations.model import Span
from pragsum.documents.model import BlockKind, Document
from pragsum.documents.search import searchable

# In characters, before and after the place.
_BEFORE, _AFTER = 3_000, 6_000

# Text, and whether it is cited.
Piece = tuple[str, bool]


@dataclass(frozen=True)
class MarkedBlock:
    kind: BlockKind
    # A table's row has several.
    cells: list[list[Piece]]


@dataclass(frozen=True)
class Excerpt:
    blocks: list[MarkedBlock]
    # Offsets around which the text before and after it is found.
    earlier: int | None
    later: int | None


def excerpt_around(document: Document, offset: int, spans: Sequence[Span] = ()) -> Excerpt:
    search = searchable(document)
    end = len(search.text) - 1
    offset = min(offset, end)
    first, last = (
        search.block_at(at) for at in (max(0, offset - _BEFORE), min(end, offset + _AFTER))
    )
    start, stop = search.starts[first], search.starts[last + 1]
    return Excerpt(
        [_marked(document, index, spans) for index in range(first, last + 1)],
        max(0, start - _AFTER) if first else None,
        stop + _BEFORE if stop < end else None,
    )


def excerpt_of_page(document: Document, page: int, spans: Sequence[Span] = ()) -> Excerpt:
    blocks = [_marked(document, index, spans) for index in blocks_on(document, page, page)]
    return Excerpt(blocks, None, None)


def blocks_on(document: Document, first_page: int, last_page: int) -> list[int]:
    return [
        index
        for index, block in enumerate(document.blocks)
        if block.page
        and block.page <= last_page
        and first_page <= (block.page_turns[-1][1] if block.page_turns else block.page)
    ]


def _marked(document: Document, index: int, spans: Sequence[Span]) -> MarkedBlock:
    block, offset, cells = document.blocks[index], searchable(document).starts[index], []
    for cell in block.text.split("\t"):
        cells.append([piece for piece in _pieces(cell, offset, spans) if piece[0]])
        offset += len(cell) + 1
    return MarkedBlock(block.kind, cells)


def _pieces(text: str, offset: int, spans: Sequence[Span]) -> Iterator[Piece]:
    done = 0
    for span in spans:
        start, end = (min(len(text), max(0, edge - offset)) for edge in span)
        yield text[done:start], False
        yield text[start:end], True
        done = end
    yield text[done:], False
