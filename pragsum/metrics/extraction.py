"""How much of a summary is copied from its source, and from where."""

import sys
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from pragsum.metrics.model import Context, Measure, Score, Text
from pragsum.metrics.words import tokenize

_UNKNOWN = "\0"
_HEADING_WORDS = 12
_WORDS_AHEAD = 6


def prepare(context: Context) -> Measure:
    source, length = SourceIndex(context.source.words), len(context.source.text.split())

    def measure(summary: Text) -> list[float | Score]:
        compression = 1 - len(summary.text.split()) / length
        if not (words := summary.words):
            return [compression, *4 * [Score(None, "the summary has no words")]]
        sizes = list(source.fragments(words))
        coverage, density = sum(sizes) / len(words), sum(size**2 for size in sizes) / len(words)
        if not (matches := list(source.matches(summary.sentences))):
            nowhere = Score(None, "the summary shares no word with the source")
            return [compression, coverage, density, nowhere, nowhere]
        places, weights = np.array([(each.position, each.words) for each in matches]).T
        mean = float(np.average(places, weights=weights))
        spread = float(np.average((places - mean) ** 2, weights=weights)) ** 0.5
        return [compression, coverage, density, 1 - mean, 2 * spread]

    return measure


@dataclass(frozen=True, slots=True)
class Match:
    """The stretch of the source that is most like a sentence."""

    sentence: str
    words: int
    # From 0, the source's start, to 1, its end.
    position: float
    # The share of the sentence's words that stand there.
    strength: float


class SourceIndex:
    """Each word is spelled as one character, so that `str.find` looks for runs of words."""

    def __init__(self, words: list[str]) -> None:
        self._letters = {
            word: chr(1 + number % sys.maxunicode)
            for number, word in enumerate(dict.fromkeys(words))
        }
        self._spelled = "".join(map(self._letters.__getitem__, words))

    def fragments(self, words: list[str]) -> Iterator[int]:
        """The lengths of Grusky's extractive fragments: each time, the longest run from here on."""
        ours, theirs, start = self._spell(words), self._spelled, 0
        while start < len(ours):
            size, at = 0, -1 if ours[start] == _UNKNOWN else theirs.find(ours[start])
            while at >= 0:
                most = min(len(ours) - start, len(theirs) - at)
                while size < most and ours[start + size] == theirs[at + size]:
                    size += 1
                if start + size == len(ours) or ours[start + size] == _UNKNOWN:
                    break
                at = theirs.find(ours[start : start + size + 1], at + 1)
            if size:
                yield size
            start += size or 1

    def matches(self, sentences: list[str]) -> Iterator[Match]:
        """The best match in the source for each sentence that shares a word with it."""
        theirs, end = self._spelled, 0
        spelled = [self._spell(tokenize(sentence)) for sentence in sentences]
        for number, (sentence, ours) in enumerate(zip(sentences, spelled, strict=True), start=1):
            if not ours.strip(_UNKNOWN):
                continue
            # A heading is in the contents too, so prefer the place where the match goes on.
            start = end if theirs.startswith(ours, end) else theirs.find(ours)
            if start >= 0 and not (end and start == end) and len(ours) <= _HEADING_WORDS:
                ahead = "".join(spelled[number : number + _WORDS_AHEAD])[:_WORDS_AHEAD]
                start = max(start, theirs.find(ours + ahead, start))
            strength = 1.0
            if start < 0:
                start = self._nearest(ours, width := len(ours) * 3 // 2)
                found = set(theirs[start : start + width])
                strength = sum(map(found.__contains__, ours)) / len(ours)
            end = start + len(ours)
            position = min(1.0, start / max(1, len(theirs) - len(ours)))
            yield Match(sentence, len(ours), position, strength)

    def _spell(self, words: list[str]) -> str:
        letter_of = self._letters.get
        return "".join([letter_of(word, _UNKNOWN) for word in words])

    def _nearest(self, ours: str, width: int) -> int:
        """The start of the stretch that has the most of these words. Rare ones count for more."""
        order, bounds = self._postings
        edges, changes = [], []
        for code in sorted(map(ord, set(ours) - {_UNKNOWN})):
            at = order[bounds[code] : bounds[code + 1]]
            weight = round(1000 * np.log(1 + len(order) / len(at)))
            # The word counts once for each window that ends between `at` and `until`.
            until = np.minimum(at + width, np.append(at[1:], sys.maxsize))
            edges += [2 * at + 1, 2 * until]
            changes += [np.full(len(at), weight), np.full(len(at), -weight)]
        events = np.concatenate(edges)
        by_place = events.argsort()
        last = events[by_place[np.concatenate(changes)[by_place].cumsum().argmax()]] // 2
        return next(
            start
            for start in range(max(0, last - width + 1), last + 1)
            if self._spelled[start] in ours
        )

    @cached_property
    def _postings(self) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
        """An inverted index: all positions sorted by word, and where each word's begin."""
        codes = np.frombuffer(self._spelled.encode("utf-32-le", "surrogatepass"), np.uint32)
        return codes.argsort(kind="stable"), np.append(0, np.bincount(codes).cumsum())
