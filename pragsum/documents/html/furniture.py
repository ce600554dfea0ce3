"""Drops what a filing prints around its page breaks: numbers, running titles and links."""

import re
from collections import Counter
from itertools import groupby
from operator import attrgetter

from pragsum.documents.cleaning import clean_text
from pragsum.documents.flow.pieces import Piece
from pragsum.documents.furniture import is_page_number, most_repeated_first

# How many pieces at each end of a page may be furniture.
_DEPTH = 4
_LONGEST = 160
_NUMBER = re.compile(r"\d+")
_LAST_NUMBER = re.compile(r" \d{1,3}$")
_AMOUNTS = re.compile(r"\t[^\t]*\d[^\t]*\t|\d[,.]\d")


def remove_furniture(pieces: list[Piece]) -> tuple[list[Piece], tuple[str, ...]]:
    """The other pieces, and the furniture's text, the most repeated first."""
    pages = [list(page) for _, page in groupby(pieces, attrgetter("page"))]
    if len(pages) < 2:
        return pieces, ()
    tops = [_margin(page[:_DEPTH]) for page in pages]
    bottoms = [_margin(page[: -_DEPTH - 1 : -1]) for page in pages]
    counts = Counter(
        shape for top, bottom in zip(tops, bottoms, strict=True) for shape in {*top, *bottom}
    )
    most = max(min(3, len(pages)), 0.3 * len(pages))
    kept: list[Piece] = []
    dropped: Counter[str] = Counter()
    previous: list[str] = []
    for page, top, bottom in zip(pages, tops, bottoms, strict=True):
        # A section's running title is a heading on the section's first page.
        running = {shape for shape in top if shape in previous and counts[shape] >= 3}
        start = _count_furniture(page, top, counts, most, running)
        stop = max(start, len(page) - _count_furniture(page[::-1], bottom, counts, most, set()))
        kept += page[start:stop]
        dropped.update([_without_number(piece.text) for piece in page[:start] + page[stop:]])
        previous = top
    return kept, most_repeated_first(dropped)


def _is_page_number(text: str) -> bool:
    return is_page_number(text.strip("(). "))


def _without_number(text: str) -> str:
    text = clean_text(text)
    return "" if _is_page_number(text) else _LAST_NUMBER.sub("", text).rstrip(" |")


def _margin(pieces: list[Piece]) -> list[str]:
    """The texts of a page's outermost pieces, with "#" for numbers, while they may be furniture."""
    shapes = []
    for piece in pieces:
        if len(piece.text) > _LONGEST or _AMOUNTS.search(piece.text):
            break
        shapes.append(_NUMBER.sub("#", clean_text(piece.text)))
    return shapes


def _count_furniture(
    pieces: list[Piece], shapes: list[str], counts: Counter[str], most: float, running: set[str]
) -> int:
    """How many pieces are furniture, from the page's edge inward."""
    for depth, (piece, shape) in enumerate(zip(pieces, shapes, strict=False)):
        is_running = shape in running and piece.kind != "table_row" and shape[:1] != "("
        if not (counts[shape] >= most or is_running or _is_page_number(clean_text(piece.text))):
            return depth
    return len(shapes)
