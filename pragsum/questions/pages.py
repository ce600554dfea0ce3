"""A report as pages: what search ranks, and what `report_pages` publishes."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from pragsum.documents.model import Document
from pragsum.outline import STATEMENTS, Outline, Part, outline_of
from pragsum.retrieval.chunking import split_text

# In characters, about a printed page. A report without pages is cut into stretches of this size.
_STRETCH = 3_000
_SHORTEST_STRETCH = 300
_LONGEST_RUN_ON = 200
_MOST_TITLES = 12


class Page(NamedTuple):
    # Among the report's pages or stretches, from 0.
    position: int
    # None in a format without pages.
    number: int | None
    part: Part
    # The title in force at its top.
    section: str | None
    # Of `text` in `Document.text`.
    start: int
    text: str
    # The start and the end of each title on the page, in a row, as offsets into `text`.
    titles: Sequence[int]
    # What the next page has of this one's last paragraph, so that a phrase can cross over.
    run_on: str

    def section_at(self, offset: int) -> str | None:
        above = self.titles_up_to(offset)
        return above[-1] if above else self.section

    def titles_up_to(self, offset: int) -> list[str]:
        spans = zip(self.titles[::2], self.titles[1::2], strict=True)
        return [self.text[start:end] for start, end in spans if start <= offset]


class _Piece(NamedTuple):
    """A stretch of one block on one page, by offsets into `Document.text`."""

    block: int
    start: int
    end: int
    page: int | None


def split_pages(document: Document) -> list[Page]:
    """They hold all of the text, in order."""
    text, outline = document.text, outline_of(document)
    titles = {block for block, _ in outline.titles}
    groups = list(_groups(document, outline))
    pages = []
    for position, (pieces, following) in enumerate(pairwise([*groups, []])):
        start, end = pieces[0].start, pieces[-1].end
        runs_on = following and following[0].block == pieces[-1].block
        pages.append(
            Page(
                position,
                pieces[0].page,
                _part(pieces, outline),
                outline.title_at(pieces[0].block),
                start,
                text[start:end],
                [at - start for p in pieces if p.block in titles for at in (p.start, p.end)],
                text[end : following[0].end][:_LONGEST_RUN_ON] if runs_on else "",
            )
        )
    return pages


def titles_of(page: Page) -> list[str]:
    own = page.titles_up_to(len(page.text))[:_MOST_TITLES]
    return list(dict.fromkeys(filter(None, [page.section, *own])))


def _groups(document: Document, outline: Outline) -> Iterator[list[_Piece]]:
    for number, pieces in groupby(_pieces(document), key=lambda piece: piece.page):
        if number is None:
            yield from _stretches(list(pieces), outline)
        else:
            yield list(pieces)


def _pieces(document: Document) -> Iterator[_Piece]:
    starts = document.block_starts
    for index, (block, offset) in enumerate(zip(document.blocks, starts, strict=False)):
        size = len(block.text)
        if block.page_turns:
            turns = pairwise([(0, block.page), *block.page_turns, (size, None)])
            for (start, page), (end, _) in turns:
                if start < end:
                    yield _Piece(index, offset + start, offset + end, page)
        elif block.page is None and size > _STRETCH:
            for start, end in split_text(block.text, _STRETCH):
                yield _Piece(index, offset + start, offset + end, None)
        elif size:
            yield _Piece(index, offset, offset + size, block.page)


def _stretches(pieces: Sequence[_Piece], outline: Outline) -> Iterator[list[_Piece]]:
    """Each ends where a span of the outline does, or where it is full."""
    span_starts = {span.start for span in outline.spans}
    stretch = [pieces[0]]
    for piece in pieces[1:]:
        size = piece.start - stretch[0].start
        is_full = piece.end - stretch[0].start > _STRETCH
        if size >= _SHORTEST_STRETCH and (is_full or piece.block in span_starts):
            yield stretch
            stretch = []
        stretch.append(piece)
    yield stretch


def _part(pieces: Sequence[_Piece], outline: Outline) -> Part:
    """The part with most of the text. A statement is short for its worth, and counts threefold."""
    first, last = outline.span_at(pieces[0].block), outline.span_at(pieces[-1].block)
    if first is last:
        return first.part
    sizes: Counter[Part] = Counter()
    for piece in pieces:
        part = outline.part_at(piece.block)
        sizes[part] += (piece.end - piece.start) * (3 if part in STATEMENTS else 1)
    return sizes.most_common(1)[0][0]
