"""Where a citation stands in a document's text, and which of its words are on which page."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from decimal import Decimal
from itertools import pairwise

from rapidfuzz.fuzz import partial_ratio, ratio

from pragsum.citations.alignment import Aligner
from pragsum.citations.excerpts import blocks_on
from pragsum.citations.model import Citation, Span
from pragsum.documents.model import Block, Document
from pragsum.documents.search import searchable
from pragsum.outline import outline_of
from pragsum.text.sentences import split_sentences

_CHARACTERS_A_LINE = 80
_SEPARATOR = "[.,'’ ]?"


def locate(document: Document, citations: Iterable[Citation]) -> list[Span]:
    """Offsets in `document.text`, in order and apart. Empty where nothing is found."""
    found = (span for one in citations for span in _line(document, one) or _words(document, one))
    spans: list[Span] = []
    for start, end in sorted(found):
        if spans and start <= spans[-1].end + 1:
            before = spans.pop()
            start, end = before.start, max(end, before.end)
        spans.append(Span(start, end))
    return spans


def quotations_by_page(document: Document, spans: Iterable[Span]) -> dict[int, list[str]]:
    """A sentence that runs over a page's end has a part on each."""
    search = searchable(document)
    quotations = defaultdict(list)
    for span in spans:
        on_page: dict[int | None, list[str]] = defaultdict(list)
        for index in range(search.block_at(span.start), search.block_at(span.end - 1) + 1):
            block, offset = document.blocks[index], search.starts[index]
            start, end = max(0, span.start - offset), span.end - offset
            turns = [turn for turn, _ in block.page_turns if start < turn < end]
            for first, last in pairwise([start, *turns, end]):
                on_page[block.page_at(first)].append(block.text[first:last])
        for page in filter(None, on_page):
            quotations[page].append(" ".join(on_page[page]))
    return dict(quotations)


def _stretch(document: Document, page: int | None, further: int = 0) -> Span:
    """The blocks that touch this page, or so many further pages; all, where there is no page."""
    starts = searchable(document).starts
    if not page:
        return Span(0, starts[-1])
    if not (touching := blocks_on(document, page, page + further)):
        return Span(0, 0)
    return Span(starts[touching[0]], starts[touching[-1] + 1])


def _words(document: Document, citation: Citation) -> list[Span]:
    offset, end = _stretch(document, citation.page, further=1)
    text = searchable(document).text[offset:end].replace("\n", " ").replace("\t", " ")
    aligner = Aligner(text, " ", lambda one, other: abs(one - other) / _CHARACTERS_A_LINE)
    pieces = aligner.find(citation.text.split())
    return [Span(offset + piece.start, offset + piece.end) for piece in pieces]


def _line(document: Document, citation: Citation) -> list[Span]:
    """The block that has the amounts, and whose words are most like the label."""
    if not citation.amounts:
        return []
    search, amounts = searchable(document), list(map(_amount_pattern, citation.amounts))
    matches = amounts[0].finditer(search.text, *_stretch(document, citation.page))
    scores = {
        index: _likeness(document.blocks[index], citation.text, amounts)
        for index in dict.fromkeys(search.block_at(match.start()) for match in matches)
    }
    top = max(scores.values(), default=0)
    best = [index for index, score in scores.items() if score == top]
    if len(best) > 1 and citation.statement and not citation.page:
        best.sort(key=lambda index: outline_of(document).part_at(index) != citation.statement)
    return [
        Span(search.starts[index] + start, search.starts[index] + end)
        for index in best[:1]
        for start, end in _within(document.blocks[index], citation.text, amounts[0], document)
    ]


def _amount_pattern(amount: float) -> re.Pattern[str]:
    digits = "".join(map(str, Decimal(str(amount)).normalize().as_tuple().digits))
    first, rest = digits[0], "".join(_SEPARATOR + digit for digit in digits[1:])
    # The look-behind follows the first digit, so that the search can skip to that digit.
    return re.compile(rf"{first}(?<![1-9]{first}){rest}(?:{_SEPARATOR}0)*(?![.,]?\d)")


def _likeness(block: Block, label: str, amounts: list[re.Pattern[str]]) -> float:
    held = sum(bool(amount.search(block.text)) for amount in amounts)
    if block.kind == "table_row":
        return held + ratio(label, block.text.partition("\t")[0] if label else "") / 50
    return held + partial_ratio(label, block.text) / 55


def _within(
    block: Block, label: str, amount: re.Pattern[str], document: Document
) -> Iterator[tuple[int, int]]:
    """All of a row; or of prose, the sentence with the label, or else with the amount."""
    if block.kind == "table_row":
        yield 0, len(block.text)
        return
    match = amount.search(block.text)
    at = block.text.find(label) if label and label in block.text else match.start() if match else 0
    sentences = split_sentences(block.text, document.language)
    yield from (span for span in sentences if span[0] <= at < span[1])
