"""Counts what two texts share. Words become numbers, for NumPy and RapidFuzz to count."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np
from numpy.typing import NDArray

# The distances between the two words of a gram; 0 stands for single words.
Gaps = tuple[int, ...]
UNIGRAMS: Gaps = (0,)
BIGRAMS: Gaps = (1,)
_UNKNOWN = 0


@dataclass(frozen=True, slots=True)
class Overlap:
    precision: float
    recall: float

    @classmethod
    def from_counts(cls, shared: int, in_summary: int, in_reference: int) -> "Overlap":
        return cls(shared / max(1, in_summary), shared / max(1, in_reference))

    @property
    def f1(self) -> float:
        total = self.precision + self.recall
        return 2 * self.precision * self.recall / total if total else 0.0


class NumberedReferences:
    def __init__(self, references: Sequence[list[str]], kinds: Sequence[Gaps]) -> None:
        distinct = dict.fromkeys(chain.from_iterable(references))
        self._numbers = {word: number for number, word in enumerate(distinct, _UNKNOWN + 1)}
        self.sequences = [self.number(words) for words in references]
        self._grams = {
            gaps: [_count_grams(sequence, gaps) for sequence in self.sequences] for gaps in kinds
        }

    def number(self, words: list[str]) -> list[int]:
        """Words that no reference has can match nothing, so they all get one number."""
        number_of = self._numbers.get
        return [number_of(word, _UNKNOWN) for word in words]

    def gram_overlaps(self, summary: list[int], gaps: Gaps) -> list[Overlap]:
        """With each reference. A gram matches no more often than the other side has it."""
        ours, our_counts = _count_grams(summary, gaps)
        overlaps = []
        for theirs, their_counts in self._grams[gaps]:
            shared = 0
            if len(theirs):
                places = np.minimum(theirs.searchsorted(ours), len(theirs) - 1)
                shared = int(
                    np.minimum(our_counts, their_counts[places])[theirs[places] == ours].sum()
                )
            overlaps.append(
                Overlap.from_counts(shared, int(our_counts.sum()), int(their_counts.sum()))
            )
        return overlaps


def _count_grams(sequence: list[int], gaps: Gaps) -> tuple[NDArray[np.int64], NDArray[np.intp]]:
    words = np.array(sequence, np.int64)
    grams = [((words[:-gap] + 1) << 32) + words[gap:] if gap else words for gap in gaps]
    return np.unique(np.concatenate(grams), return_counts=True)
