"""Whether a letter is a full one, and letters that have neither a title nor a salutation."""

from bisect import bisect_left

from pragsum.documents.model import Document
from pragsum.outline.labels import FRONT, is_prose
from pragsum.outline.model import Label, Span
from pragsum.outline.patterns import patterns_of
from pragsum.text.folding import fold_words

_SHORTEST_LETTER = 1_000
_LONGEST_UNTITLED_LETTER = 15_000
_FEWEST_PERSONAL_PARAGRAPHS = 2


def prose_length(document: Document, span: Span) -> int:
    blocks = document.blocks[span.start : span.end]
    return sum([len(block.text) for block in blocks if is_prose(block)])


def is_full_letter(document: Document, span: Span) -> bool:
    return span.part == "letter" and prose_length(document, span) >= _SHORTEST_LETTER


def untitled_letter(
    document: Document, spans: list[Span], labels: dict[int, Label], starts: list[int]
) -> Span | None:
    """Text near the front that ends in a signature, and is written as a letter is."""
    for end, label in labels.items():
        if starts[end] > FRONT or not (label.is_signature or label.is_sign_off):
            continue
        span = next(span for span in spans if end < span.end)
        if span.part not in ("other", "highlights", "business") or span.kind == "reference":
            continue
        earliest = max(span.start, bisect_left(starts, starts[end] - _LONGEST_UNTITLED_LETTER))
        start = _start_of_letter(document, range(earliest, end), label.is_sign_off)
        if is_full_letter(document, letter := Span("letter", start, end + 1, kind="letter")):
            return letter
    return None


def _start_of_letter(document: Document, indexes: range, has_sign_off: bool) -> int:
    """At a salutation that runs on into its paragraph, or at the text that first says "I"."""
    blocks, patterns = document.blocks, patterns_of(document.language)
    prose = {index: fold_words(blocks[index].text) for index in indexes if is_prose(blocks[index])}
    if greeted := [index for index, words in prose.items() if patterns.salutation.match(words)]:
        return greeted[0]
    personal = [index for index, words in prose.items() if patterns.writer.search(words)]
    if len(personal) < _FEWEST_PERSONAL_PARAGRAPHS and not has_sign_off:
        return indexes.stop
    start = min(personal, default=max(prose, default=indexes.stop))
    while start - 1 in prose or start - 2 in prose:
        start -= 1
    return start
