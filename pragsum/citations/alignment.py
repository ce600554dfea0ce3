"""Finds a quotation in a text that may hold it in pieces, in any order, with others between."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from pragsum.citations.model import Span

# In characters. A shorter piece may stand anywhere by chance, so it counts only near another.
_TELLING_LENGTH = 20
# In lines.
_NEAR = 5.0
_LEAST_SHARE = 0.5
_MOST_ANCHORS, _MOST_PLACES = 8, 500
_MOST_WORDS = 600


@dataclass(frozen=True)
class Aligner:
    text: str
    # What parts two words in the text.
    separator: str
    # How many lines apart two of its characters stand.
    distance: Callable[[int, int], float]

    def find(self, quoted: Sequence[str]) -> list[Span]:
        """The pieces in the quotation's order, or none if most of its words are not there."""
        words = list(filter(None, quoted))[:_MOST_WORDS]
        first, last = self._longest_run(words)
        trials = [
            [
                *self._pieces(words[:first], None, anchor.start),
                anchor,
                *self._pieces(words[last:], anchor.end - 1, None),
            ]
            for anchor in islice(self._places(words[first:last]), _MOST_ANCHORS)
        ]
        best = max(trials, key=_length, default=[])
        return best if _length(best) >= _LEAST_SHARE * len(self.separator.join(words)) else []

    def _pieces(self, words: list[str], before: int | None, after: int | None) -> list[Span]:
        """`before` and `after` are the nearest characters of the pieces already found."""
        first, last = self._longest_run(words)
        if first == last:
            return []

        def gap(place: Span) -> float:
            ends = ((before, place.start), (after, place.end - 1))
            return min(self.distance(known, own) for known, own in ends if known is not None)

        place = min(islice(self._places(words[first:last]), _MOST_PLACES), key=gap)
        if place.end - place.start < _TELLING_LENGTH and gap(place) > _NEAR:
            return [
                *self._pieces(words[:first], before, after),
                *self._pieces(words[last:], before, after),
            ]
        return [
            *self._pieces(words[:first], before, place.start),
            place,
            *self._pieces(words[last:], place.end - 1, after),
        ]

    def _longest_run(self, words: list[str]) -> tuple[int, int]:
        """The start and end of the longest run of these words that the text has."""
        if self.separator.join(words) in self.text:
            return 0, len(words)
        best, longest, first = (0, 0), 0, 0
        for last in range(1, len(words) + 1):
            while (run := self.separator.join(words[first:last])) not in self.text:
                first += 1
            if len(run) > longest:
                best, longest = (first, last), len(run)
        return best

    def _places(self, words: list[str]) -> Iterator[Span]:
        run, start = self.separator.join(words), -1
        while run and (start := self.text.find(run, start + 1)) >= 0:
            yield Span(start, start + len(run))


def _length(pieces: list[Span]) -> int:
    return sum(end - start for start, end in pieces)
