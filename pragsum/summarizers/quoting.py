"""What the methods that rank sentences share: read them, take the best that fit, restore order."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from pragsum.documents.model import BlockKind, Document
from pragsum.presets.length import Length
from pragsum.summarizers.spans import passages_from_spans
from pragsum.summary import Passage
from pragsum.text.sentences import split_prose
from pragsum.text.words import count_words

# The characters of the blank line between two passages.
GAP = 2


@dataclass(frozen=True, slots=True)
class Sentence:
    text: str
    # Its offset in `Document.text`.
    start: int
    words: int
    kind: BlockKind
    # The numbers of its block, and of the heading above it: -1 where there is none.
    block: int
    heading: int


def all_sentences(document: Document) -> list[Sentence]:
    """The sentences of every block, including headings and table rows."""
    sentences, starts, heading = [], document.block_starts, -1
    for number, block in enumerate(document.blocks):
        offset = starts[number]
        if block.kind == "heading":
            heading = number
        for start, end in split_prose(block.text, document.language):
            text = block.text[start:end]
            words = count_words(text)
            sentences.append(Sentence(text, offset + start, words, block.kind, number, heading))
    return sentences


def prose_sentences(document: Document) -> list[Sentence]:
    """Those of paragraphs and list items, or whatever there is in a document without any."""
    sentences = all_sentences(document)
    return [sentence for sentence in sentences if is_prose(sentence)] or sentences


def sentences_in(document: Document, spans: Iterable[tuple[int, int]]) -> list[Sentence]:
    """The sentences that start in each span in turn, and then all the others."""
    sentences = prose_sentences(document)
    starts = [sentence.start for sentence in sentences]
    numbers = dict.fromkeys(
        number
        for start, end in [*spans, (0, len(document.text))]
        for number in range(bisect_left(starts, start), bisect_left(starts, end))
    )
    return [sentences[number] for number in numbers]


def is_prose(sentence: Sentence) -> bool:
    return sentence.kind in ("paragraph", "list_item")


def is_brief(sentences: Sequence[Sentence], length: Length) -> bool:
    """Whether they are one paragraph within the aim, of which nothing need be left out."""
    if len({sentence.block for sentence in sentences}) != 1:
        return False
    size = sum(each.words for each in sentences), sum(len(each.text) + 1 for each in sentences) - 1
    return length.admits(*size, len(sentences)) and length.fullness(*size) <= 1


def take_best(ranked: Iterable[Sentence], length: Length) -> list[Sentence]:
    """The first sentences, as many as come nearest to the aim. One that is too long is passed over
    while more are needed, unless the rule lets it be cut at a clause."""
    taken: list[Sentence] = []
    too_long: list[Sentence] = []
    words, characters = 0, -GAP
    for sentence in ranked:
        more = words + sentence.words, characters + GAP + len(sentence.text)
        is_enough = bool(taken) and words >= length.min_words
        fullness = length.fullness(words, characters)
        if length.admits(*more, len(taken) + 1):
            if is_enough and length.fullness(*more) - 1 > 1 - fullness:
                break
            taken.append(sentence)
            words, characters = more
        elif length.end_on_clause:
            is_last = all(other.start < sentence.start for other in taken)
            return [*taken, sentence] if is_last else taken
        elif is_enough and (fullness > 0.5 or len(taken) == length.max_sentences):
            break
        else:
            too_long.append(sentence)
    return taken or too_long[:1]


def quote(document: Document, sentences: Sequence[Sentence]) -> tuple[Passage, ...]:
    """The sentences as passages, in the document's order."""
    spans = [(sentence.start, sentence.start + len(sentence.text)) for sentence in sentences]
    return passages_from_spans(document, spans, None, keep_headings=True)


def quote_best(
    document: Document, ranked: Iterable[Sentence], length: Length
) -> tuple[Passage, ...]:
    return quote(document, take_best(ranked, length))
