"""The passages of a page that a hit can quote, each with its matches and its snippet."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from pragsum.questions.chunks import Chunk
from pragsum.questions.pages import Page
from pragsum.questions.terms import Phrase, located_words, phrase_of

Span = tuple[int, int]

# In characters.
_SNIPPET, _LEAD_IN, _QUOTATIONS_REACH = 240, 80, 400
# What a quotation counts beside the question's clauses, whose weights are below ten.
_DECISIVE = 1000
_FIRST_QUOTATION = -1
_BREAK = re.compile(r"\n|(?<=[.!?;]) ")


class Mark(NamedTuple):
    start: int
    end: int
    # A clause's number, or a quotation's below zero. A subject counts once in a passage.
    subject: int
    weight: float


@dataclass(frozen=True)
class Passage:
    chunk: Chunk
    # Offsets into the page's text, which its `run_on` continues.
    span: Span
    excerpt: Span
    marks: list[Span]
    weight: float


@dataclass(frozen=True)
class Wanted:
    """What to mark on a page."""

    # For each phrase, its clause and that clause's weight.
    phrases: Mapping[Phrase, tuple[int, float]]
    # Texts to be found word for word. A passage with the first comes before all others.
    quotations: Sequence[Sequence[str]] = ()
    # Clauses that help to choose the passage, and that a reader would not take for a match.
    unmarked: frozenset[int] = frozenset()


def passages_of(
    page: Page, chunks: Sequence[Chunk], wanted: Wanted, language: str
) -> list[Passage]:
    """One for each chunk on the page, the best first."""
    text = page.text + page.run_on
    words = located_words(text)
    marks = [*_quotation_marks(words, wanted), *_phrase_marks(words, wanted, language)]
    marks = sorted([mark for mark in marks if _is_on_page(mark, page)], key=lambda m: m.start)
    passages = [_passage(text, page, chunk, marks, wanted) for chunk in chunks]
    return sorted(passages, key=lambda passage: (-passage.weight, -passage.chunk.similarity))


def _is_on_page(mark: Mark, page: Page) -> bool:
    """Only a quotation may run on to the next page."""
    return (mark.start if mark.subject <= _FIRST_QUOTATION else mark.end - 1) < len(page.text)


def _quotation_marks(words: Sequence[tuple[str, int, int]], wanted: Wanted) -> Iterator[Mark]:
    plain = [word for word, _, _ in words]
    for number, quotation in enumerate(filter(None, map(list, wanted.quotations))):
        weight = _DECISIVE * (len(wanted.quotations) if number == 0 else 1)
        for at in (at for at, word in enumerate(plain) if word == quotation[0]):
            if plain[at : at + len(quotation)] == quotation:
                yield Mark(
                    words[at][1],
                    words[at + len(quotation) - 1][2],
                    _FIRST_QUOTATION - number,
                    weight,
                )


def _phrase_marks(
    words: Sequence[tuple[str, int, int]], wanted: Wanted, language: str
) -> Iterator[Mark]:
    terms = phrase_of((word for word, _, _ in words), language)
    by_first = defaultdict(list)
    for phrase in wanted.phrases:
        by_first[phrase[0]].append(phrase)
    for at, term in enumerate(terms):
        for phrase in by_first.get(term, ()):
            if terms[at : at + len(phrase)] == phrase:
                yield Mark(words[at][1], words[at + len(phrase) - 1][2], *wanted.phrases[phrase])


def _passage(text: str, page: Page, chunk: Chunk, marks: Sequence[Mark], wanted: Wanted) -> Passage:
    start = max(chunk.start_offset - page.start, 0)
    end = min(chunk.end_offset - page.start, len(page.text))
    own = [mark for mark in marks if start <= mark.start < end]
    # Quotations that belong together, as a table's caption and total do, stay in one passage.
    if first := next((mark for mark in own if mark.subject == _FIRST_QUOTATION), None):
        near = (mark for mark in marks if end <= mark.start < first.end + _QUOTATIONS_REACH)
        own += [mark for mark in near if mark.subject < _FIRST_QUOTATION]
    end = max([end, *(mark.end for mark in own)])
    shown = _merged([(m.start, m.end) for m in own if m.subject not in wanted.unmarked])
    return Passage(chunk, (start, end), _excerpt(text, start, end, own), shown, _weight(own))


def _weight(marks: Sequence[Mark]) -> float:
    """Repeats only settle ties."""
    return sum({mark.subject: mark.weight for mark in marks}.values()) + len(marks) / 100


def _excerpt(text: str, start: int, end: int, marks: Sequence[Mark]) -> Span:
    """The stretch with the weightiest marks, from the start of its sentence if that is near."""

    def is_near(first: Mark, mark: Mark) -> bool:
        if first.subject == _FIRST_QUOTATION and mark.subject < _FIRST_QUOTATION:
            return first.start <= mark.start < first.end + _QUOTATIONS_REACH
        return first.start <= mark.start < first.start + _SNIPPET - _LEAD_IN

    groups = [[mark for mark in marks if is_near(first, mark)] for first in marks]
    best = max(groups, key=_weight, default=[])
    first, last = (best[0].start, max(mark.end for mark in best)) if best else (start, start)
    earliest = max(start, first - _LEAD_IN)
    if breaks := list(_BREAK.finditer(text, earliest, first)):
        first = breaks[-1].end()
    elif earliest == start:
        first = start
    elif (space := text.find(" ", earliest, first)) >= 0:
        first = space + 1
    latest = max(last, first + _SNIPPET)
    if latest >= end:
        return first, end
    stop = max(text.rfind(each, last, latest + 1) for each in " \n")
    return first, stop if stop > first else latest


def _merged(spans: Sequence[Span]) -> list[Span]:
    merged: list[Span] = []
    for start, end in spans:
        if merged and start <= merged[-1][1] + 1:
            merged[-1] = merged[-1][0], max(end, merged[-1][1])
        else:
            merged.append((start, end))
    return merged
