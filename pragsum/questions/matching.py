"""Finds phrases in many texts at once, by their terms."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from pragsum.questions.indexing import packed
from pragsum.questions.terms import GAP, TERM_TYPE, Phrase, terms_of

Places = NDArray[np.intp]
_LOW_BITS = 0xFFFF
# Enough that one word in a thousand is taken for a number.
_NUMBER_BITS = 0xFFFFF


class Matches:
    """Where each of the phrases stands in the texts, which are packed terms."""

    def __init__(self, texts: Sequence[bytes], phrases: Iterable[Phrase]) -> None:
        self._terms = np.frombuffer(packed((GAP,)).join(texts), TERM_TYPE)
        self.lengths = np.array([len(text) // TERM_TYPE.itemsize for text in texts], np.intp)
        self._ends = np.cumsum(self.lengths + 1)
        # One pass keeps the few places at which a phrase may start.
        may_start = np.zeros(_LOW_BITS + 1, bool)
        may_start[[phrase[0] & _LOW_BITS for phrase in phrases]] = True
        self._places = np.flatnonzero(may_start.take(self._terms & _LOW_BITS))
        self._firsts = self._terms[self._places]

    def starts(self, phrase: Phrase) -> Places:
        """Counted through all of the texts."""
        places: Places = self._places[self._firsts == phrase[0]]
        places = places[places + len(phrase) <= len(self._terms)]
        for step, term in enumerate(phrase[1:], start=1):
            places = places[self._terms[places + step] == term]
        return places

    def counts(self, phrases: Iterable[Phrase]) -> Places:
        """For each text, at how many places one of the phrases starts."""
        starts = np.unique(np.concatenate([np.empty(0, np.intp), *map(self.starts, phrases)]))
        texts = self._ends.searchsorted(starts, side="right")
        return np.bincount(texts, minlength=len(self.lengths))


def number_shares(texts: Sequence[bytes], languages: Sequence[str]) -> NDArray[np.float64]:
    """For each text, about what share of its terms are groups of up to three digits."""
    is_number = _number_table(tuple(languages))
    terms = (np.frombuffer(text, TERM_TYPE) & _NUMBER_BITS for text in texts)
    return np.array([np.count_nonzero(is_number.take(own)) / (len(own) or 1) for own in terms])


@lru_cache(maxsize=8)
def _number_table(languages: Sequence[str]) -> NDArray[np.bool_]:
    digits = " ".join(f"{number} {number:03}" for number in range(1000))
    table = np.zeros(_NUMBER_BITS + 1, bool)
    for language in languages:
        table[terms_of(digits, language) & _NUMBER_BITS] = True
    return table
