"""Sentences as counts of their terms."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import chain, count

import numpy as np
from scipy.sparse import csr_array

from pragsum.languages import prose_words
from pragsum.text.folding import LETTERS

STEM = 5


def content_words(text: str, language: str | None) -> list[str]:
    stop_words = prose_words(language, "stop_words")
    return [word for word in LETTERS.findall(text.lower()) if word not in stop_words]


def stems(text: str, language: str | None) -> list[str]:
    """The starts of its content words, which in any language most forms of a word share."""
    return [word[:STEM] for word in content_words(text, language)]


def count_terms(sentences: Sequence[Sequence[str]]) -> tuple[csr_array, list[str]]:
    """A row for each sentence, and the term that each column counts."""
    numbers: defaultdict[str, int] = defaultdict(count().__next__)
    columns = np.fromiter(map(numbers.__getitem__, chain.from_iterable(sentences)), np.int32)
    starts = np.cumsum([0, *map(len, sentences)], dtype=np.int32)
    shape = len(sentences), max(1, len(numbers))
    counts = csr_array((np.ones(len(columns)), columns, starts), shape=shape)
    counts.sum_duplicates()
    return counts, list(numbers) or [""]


def unit_weights(counts: csr_array) -> csr_array:
    """Tf-idf rows of length 1, so that their products are cosines."""
    holders = np.bincount(counts.indices, minlength=counts.shape[1])
    weights = counts.copy()
    weights.data *= np.log(counts.shape[0] / (1 + holders))[counts.indices]
    lengths = np.sqrt((weights * weights).sum(axis=1))
    weights.data /= np.repeat(np.where(lengths > 0, lengths, 1), np.diff(weights.indptr))
    return weights
