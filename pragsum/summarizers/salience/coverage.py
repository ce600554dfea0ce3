"""How many of an ideal summary's words a set of sentences can be expected to hold."""

import numpy as np
from scipy.sparse import csr_array

from pragsum.summarizers.salience.features import Floats

_MOST_TIMES = 40


class Coverage:
    """A word's count in the ideal summary is taken as Poisson, so each repeat is worth less."""

    def __init__(self, counts: csr_array, expected: Floats) -> None:
        self._starts, self._terms = counts.indptr, counts.indices
        self._times = counts.data.astype(np.intp)
        self._rows = np.repeat(np.arange(counts.shape[0]), np.diff(counts.indptr))
        steps = expected[:, None] / np.arange(1, _MOST_TIMES)
        chances = np.exp(-expected)[:, None] * np.cumprod(np.insert(steps, 0, 1, axis=1), axis=1)
        # For each word and number of uses: how many of them the ideal summary matches.
        self._matches = np.insert(np.cumsum(1 - np.cumsum(chances, axis=1), axis=1), 0, 0, axis=1)
        self._used = np.zeros(counts.shape[1], np.intp)

    def clear(self) -> None:
        self._used[:] = 0

    def add(self, sentence: int) -> None:
        row = slice(self._starts[sentence], self._starts[sentence + 1])
        self._used[self._terms[row]] += self._times[row]

    def gains(self) -> Floats:
        """What each sentence would add."""
        before = np.minimum(self._used[self._terms], _MOST_TIMES)
        after = np.minimum(before + self._times, _MOST_TIMES)
        gained = self._matches[self._terms, after] - self._matches[self._terms, before]
        return np.bincount(self._rows, gained, len(self._starts) - 1).astype(float)
