"""Paragraphs and sentences at a place in a document, whole even where a reader split them."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from pragsum.documents.search import SearchableDocument
from pragsum.text.sentences import split_sentences

# In characters.
_LONGEST_SENTENCE = 1200
_CLOSED = re.compile(r"""[.!?][”’"')]*$""")


class Sentence(NamedTuple):
    start: int
    # On one line, and as long as in the document.
    text: str

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    @property
    def is_closed(self) -> bool:
        return _CLOSED.search(self.text[-4:]) is not None


def paragraph_at(report: SearchableDocument, offset: int) -> tuple[int, int]:
    """The start and end of the block at an offset, with those into which its sentences run on."""
    first = last = report.block_at(offset)
    while first and offset - report.starts[first] < _LONGEST_SENTENCE and _runs_on(report, first):
        first -= 1
    while (
        last + 1 < len(report.blocks)
        and report.starts[last + 1] - offset < _LONGEST_SENTENCE
        and _runs_on(report, last + 1)
    ):
        last += 1
    return report.starts[first], report.starts[last + 1] - 1


def paragraphs_with(
    report: SearchableDocument, needles: Iterable[str]
) -> Iterator[tuple[int, int]]:
    end = 0
    for offset in report.find(needles):
        if offset >= end:
            start, end = paragraph_at(report, offset)
            yield start, end


def sentences_in(report: SearchableDocument, start: int, end: int) -> Iterator[Sentence]:
    """Those of the paragraphs that begin in a stretch."""
    while start < min(end, len(report.text)):
        stop = paragraph_at(report, start)[1]
        text = on_one_line(report.text[start:stop])
        for first, last in split_sentences(text, report.document.language):
            yield Sentence(start + first, text[first:last])
        start = stop + 1


def on_one_line(text: str) -> str:
    return text.replace("\n", " ").replace("\t", " ")


def _runs_on(report: SearchableDocument, index: int) -> bool:
    before, block = report.blocks[index - 1], report.blocks[index]
    if _CLOSED.search(before.text[-4:]):
        return False
    # A footnote under a table is a list item too.
    is_listed = block.kind == "list_item" and before.kind != "table_row"
    return is_listed or block.text[:1].islower() or before.text.endswith(",")
