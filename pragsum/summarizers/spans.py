"""The step that every extractive method ends with: from spans of `Document.text` to passages."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, islice

from pragsum.documents.model import Block, Document
from pragsum.retrieval.chunking import Span
from pragsum.summary import Passage
from pragsum.text.sentences import split_sentences
from pragsum.text.words import counted_word

# To end on a whole sentence, a summary gives up at most this share of its word limit.
_SENTENCE_END_COST = 0.5
_CELL_BREAK = re.compile(r"\t+")


@dataclass(frozen=True, slots=True)
class _Piece:
    """A stretch of one block on one page."""

    block: int
    start: int
    end: int
    page: int | None


def passages_from_spans(
    document: Document, spans: Iterable[Span], words: int | None, *, keep_headings: bool = False
) -> tuple[Passage, ...]:
    """Takes spans in the order given, the best first, until `words`, if any, are used up.

    The passages are in the report's order. Neighboring spans join, and a new page starts a passage.
    """
    text, blocks, starts = document.text, document.blocks, document.block_starts
    headings = [number for number, block in enumerate(blocks) if block.kind == "heading"]
    if words is not None:
        spans = _fit(text, spans, words, document.language)
    runs = [list(_pieces(document, starts, span)) for span in _merge(text, spans)]
    # A heading with nothing under it says nothing, unless the summary has nothing else.
    trimmed = [_without_last_headings(run, blocks) for run in runs]
    passages = []
    for run in trimmed if any(trimmed) and not keep_headings else runs:
        for page, group in groupby(run, key=lambda piece: piece.page):
            pieces = list(group)
            above = bisect_right(headings, pieces[0].block)
            section = blocks[headings[above - 1]].text if above else None
            kinds = tuple(block.kind for block in blocks[pieces[0].block : pieces[-1].block + 1])
            quoted = _CELL_BREAK.sub(" ", text[pieces[0].start : pieces[-1].end])
            passages.append(Passage(quoted, page, section, kinds))
    return tuple(passages)


def _fit(text: str, spans: Iterable[Span], words: int, language: str | None) -> Iterator[Span]:
    left = words
    for start, end in spans:
        found = list(islice(counted_word().finditer(text, start, end), max(0, left) + 1))
        if len(found) > left:
            if left > 0:
                ends = [word.end() for word in found]
                yield start, _cut(text, start, ends, int(words * _SENTENCE_END_COST), language)
            return
        left -= len(found)
        yield start, end


def _cut(text: str, start: int, word_ends: list[int], spare: int, language: str | None) -> int:
    """Where to end a span whose last word in `word_ends` is one too many."""
    sentences = split_sentences(text[start : word_ends[-1]], language)
    end = start + (sentences[-2][1] if len(sentences) > 1 else 0)
    lost = len(word_ends) - 1 - bisect_right(word_ends, end)
    return end if lost <= spare else word_ends[-2]


def _merge(text: str, spans: Iterable[Span]) -> list[Span]:
    merged: list[Span] = []
    for start, end in sorted(span for span in spans if span[0] < span[1]):
        if merged and not counted_word().search(text, merged[-1][1], start):
            merged[-1] = merged[-1][0], max(end, merged[-1][1])
        else:
            merged.append((start, end))
    return merged


def _pieces(document: Document, starts: Sequence[int], span: Span) -> Iterator[_Piece]:
    for number in range(bisect_right(starts, span[0]) - 1, bisect_right(starts, span[1] - 1)):
        block, offset = document.blocks[number], starts[number]
        first = max(0, span[0] - offset)
        stretch = block.text[first : span[1] - offset]
        if not stretch.strip():
            continue
        parts = [(len(stretch) - len(stretch.lstrip()), len(stretch.rstrip()))]
        if block.page_turns:
            parts = split_sentences(stretch, document.language) or parts
        for start, end in parts:
            # A sentence belongs to the page that has most of it.
            page = block.page_at(first + (start + end) // 2)
            yield _Piece(number, offset + first + start, offset + first + end, page)


def _without_last_headings(run: list[_Piece], blocks: Sequence[Block]) -> list[_Piece]:
    kept = len(run)
    while kept and blocks[run[kept - 1].block].kind == "heading":
        kept -= 1
    return run[:kept]
