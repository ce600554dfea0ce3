"""Letters that no title opens: text out of a PDF often has a title after its text, or lacks it."""

from bisect import bisect_left
from collections.abc import Sequence

from pragsum.documents.model import Block, Document
from pragsum.documents.search import searchable
from pragsum.languages import language_data
from pragsum.outline.labels import FRONT, is_prose
from pragsum.outline.model import Label, Span
from pragsum.outline.patterns import patterns_of
from pragsum.outline.spans import overlay
from pragsum.text.folding import fold_words

# In characters.
_SHORTEST_LETTER = 1_000
_LONGEST_UNTITLED_LETTER = 12_000
_SALUTATION = 60
_FEWEST_PERSONAL_PARAGRAPHS = 2
# A letter's subheadings open such sections where its title has not come before them.
_PARTS_IN_A_LETTER = ("other", "highlights", "business", "review", "outlook")


def prose_length(document: Document, span: Span) -> int:
    blocks = document.blocks[span.start : span.end]
    return sum([len(block.text) for block in blocks if is_prose(block)])


def is_full_letter(document: Document, span: Span) -> bool:
    return span.part == "letter" and prose_length(document, span) >= _SHORTEST_LETTER


def with_untitled_letters(
    document: Document, spans: list[Span], labels: dict[int, Label]
) -> list[Span]:
    """Text near the front that says "I", up to a signature or, in plain text, a letter's title."""
    is_typeset = any(span.level for span in spans)
    if is_typeset and any(is_full_letter(document, span) for span in spans):
        return spans
    starts = searchable(document).starts
    personal = _personal_paragraphs(document)
    for end, label in labels.items():
        is_late_title = label.kind in ("letter", "chief") and not is_typeset
        if starts[end] < FRONT and (label.is_signature or label.is_sign_off or is_late_title):
            earliest = bisect_left(starts, starts[end] - _LONGEST_UNTITLED_LETTER)
            indexes = range(max(earliest, _end_of_last_barrier(spans, end)), end)
            start = _start_of_letter(document, indexes, personal, label.is_sign_off)
            letter = Span("letter", start, end + (not is_late_title), kind=label.kind or "letter")
            spans = overlay(spans, letter) if is_full_letter(document, letter) else spans
    return spans


def _personal_paragraphs(document: Document) -> list[int]:
    text = searchable(document)
    needles = [f" {word} " for word in language_data(document.language, "sections")["writer"]]
    indexes = {text.block_at(offset + 1) for offset in text.find(needles, end=FRONT)}
    return sorted(index for index in indexes if is_prose(document.blocks[index]))


def _end_of_last_barrier(spans: list[Span], index: int) -> int:
    """A letter reaches back neither into another letter nor into another chapter."""
    ends = [
        span.end
        for span in spans
        if span.start < index and (span.part not in _PARTS_IN_A_LETTER or span.kind == "reference")
    ]
    return max(ends, default=0)


def _start_of_letter(
    document: Document, indexes: range, personal: list[int], has_sign_off: bool
) -> int:
    """At a salutation that runs on into its paragraph, or at the text that first says "I"."""
    blocks, patterns = document.blocks, patterns_of(document.language)
    own = [index for index in personal if index in indexes]
    if not own and not has_sign_off:
        return indexes.stop
    openings = {n: fold_words(blocks[n].text[:_SALUTATION]) for n in indexes if is_prose(blocks[n])}
    if greeted := [index for index, words in openings.items() if patterns.salutation.match(words)]:
        return greeted[0]
    opens_with_writer = any(patterns.writer.match(openings[index]) for index in own)
    if len(own) < _FEWEST_PERSONAL_PARAGRAPHS and not (opens_with_writer or has_sign_off):
        return indexes.stop
    start = min(own, default=max(openings, default=indexes.stop))
    return _first_of_paragraphs(blocks, start, indexes.start, across_headings=not own)


def _first_of_paragraphs(
    blocks: Sequence[Block], start: int, earliest: int, *, across_headings: bool
) -> int:
    def is_text(index: int) -> bool:
        return index >= earliest and blocks[index].kind == "paragraph" and is_prose(blocks[index])

    while is_text(start - 1) or (across_headings and is_text(start - 2)):
        start -= 1
    return start
