"""Chunks as search meets them: with their nearness to the query, and on pages."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from pragsum.questions.indexing import IndexedPage


class Chunk(NamedTuple):
    report_id: str
    position: int
    # Offsets into `Document.text`.
    start_offset: int
    end_offset: int
    # The cosine between it and the query.
    similarity: float


def chunks_by_page(pages: Sequence["IndexedPage"], chunks: Sequence[Chunk]) -> list[list[Chunk]]:
    """For each page, the chunks that have some of its text."""
    by_report = defaultdict(list)
    for chunk in sorted(set(chunks)):
        by_report[chunk.report_id].append(chunk)
    found = []
    for page in pages:
        own = by_report[page.report_id]
        first = bisect_right(own, page.start, key=lambda chunk: chunk.end_offset)
        found.append(own[first : bisect_right(own, page.end - 1, key=lambda c: c.start_offset)])
    return found
