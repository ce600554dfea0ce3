"""Describes each distinct word of a source by numbers that mean the same in any language."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from pragsum.languages import prose_words
from pragsum.summarizers.cues import Flags, has_cue
from pragsum.summarizers.quoting import Sentence
from pragsum.summarizers.terms import STEM, count_terms, unit_weights
from pragsum.text.folding import WORD

Floats = NDArray[np.float64]
_QUOTATION = re.compile(r"[\"“”«»„'‘](?<!\S['‘])")
_REACH = 3
_CITATION = re.compile(r"\[ ?\d|\d{4} ?\)")


@dataclass(frozen=True)
class Words:
    # A row for each sentence, and a column for each of `terms`.
    counts: csr_array
    terms: list[str]
    # A row for each of `terms`.
    features: Floats
    # For each cue that was asked for, the sentences that have it.
    cues: dict[str, Flags]


def describe_words(
    sentences: Sequence[Sentence], language: str | None, cues: Sequence[str]
) -> Words:
    """Each word's own traits, and the most and the mean of those of the sentences that hold it."""
    tokens = [WORD.findall(sentence.text.lower()) for sentence in sentences]
    counts, terms = count_terms(tokens)
    stop_words = prose_words(language, "stop_words")
    is_stop = np.array([term in stop_words for term in terms])
    cued = {key: has_cue(sentences, language, key) for key in cues}
    traits = np.column_stack([_sentence_traits(sentences, counts, is_stop), *cued.values()])
    holders = counts.tocsc()
    spread = np.maximum(np.diff(holders.indptr), 1)
    held = traits[holders.indices] if holders.nnz else np.zeros((1, traits.shape[1]))
    most = np.maximum.reduceat(held, holders.indptr[:-1])
    mean = np.add.reduceat(held, holders.indptr[:-1]) / spread[:, None]
    own = _word_traits(sentences, counts, terms) + _phrase_traits(tokens, terms, is_stop)
    features = np.column_stack([*own, is_stop, np.log(spread), most, mean])
    return Words(counts, terms, features, cued)


def _word_traits(
    sentences: Sequence[Sentence], counts: csr_array, terms: list[str]
) -> list[Floats]:
    times = np.maximum(counts.sum(axis=0), 1)
    place = np.arange(len(sentences))
    inner = set().union(*(WORD.findall(sentence.text)[1:] for sentence in sentences))
    small = {word for word in inner if word.islower()}
    names = {word.lower() for word in inner if word[0].isupper()} - small
    is_name = np.array([term in names for term in terms], float)
    return [
        np.log(times),
        np.log(times / times.sum()),
        times == 1,
        np.log1p(np.exp(-place / 3) @ counts),
        np.log1p(np.exp(-place / 12) @ counts),
        np.log1p(np.exp(-place[::-1] / 8) @ counts),
        np.log1p([len(term) for term in terms]),
        np.array([term.isdigit() for term in terms], float),
        is_name,
        # German gives every noun a capital.
        is_name * is_name.mean(),
    ]


def _phrase_traits(tokens: list[list[str]], terms: list[str], is_stop: Flags) -> list[Floats]:
    """Features of each word's other forms, its neighbors and its position in the text."""
    numbers = {term: number for number, term in enumerate(terms)}
    running = np.fromiter(map(numbers.__getitem__, chain.from_iterable(tokens)), np.intp)
    within = np.concatenate([np.arange(len(words), dtype=float) for words in tokens])

    def total(values: Floats | None) -> Floats:
        return np.bincount(running, values, len(terms)).astype(float)

    def around(values: Floats) -> Floats:
        padded = np.concatenate([np.zeros(_REACH), values, np.zeros(_REACH + 1)])
        return np.convolve(padded, np.ones(2 * _REACH + 1), "valid")[:-1] - values

    times = np.maximum(total(None), 1)
    _, stems = np.unique([term[:STEM] for term in terms], return_inverse=True)
    _, pairs, repeats = np.unique(
        running * len(terms) + np.roll(running, 1), return_inverse=True, return_counts=True
    )
    is_repeated = (repeats[pairs] > 1) * 1.0
    first = np.zeros(len(terms))
    first[running[::-1]] = np.arange(len(running))[::-1]
    return [
        np.log(np.bincount(stems, times)[stems]),
        np.log(first + 10),
        total(np.log1p(within)) / times,
        total(is_repeated + np.roll(is_repeated, -1)) / times,
        total(around((np.log(times) * ~is_stop)[running])) / times,
        total(around(is_stop[running].astype(float))) / times,
    ]


def _sentence_traits(sentences: Sequence[Sentence], counts: csr_array, is_stop: Flags) -> Floats:
    place = np.arange(len(sentences))
    weights = unit_weights(csr_array(counts * ~is_stop))
    squares = (weights * weights).sum(axis=1)

    def likeness(emphasis: Floats) -> Floats:
        """Each sentence's similarity to the others, relative to the average sentence's."""
        cosines: Floats = weights @ (emphasis @ weights) - emphasis * squares
        return np.log1p(np.maximum(cosines, 0) / max(float(cosines.mean()), 1e-9))

    headings = np.array([sentence.heading for sentence in sentences])
    traits: Floats = np.column_stack(
        [
            place == 0,
            1 / (1 + place),
            -np.log1p(place),
            place / len(place),
            np.exp(-place[::-1] / 5),
            np.diff(headings, prepend=-2) != 0,
            np.log1p(counts.sum(axis=1)),
            likeness(np.ones(len(place))),
            likeness(np.exp(-place / 3)),
            likeness(np.exp(-place[::-1] / 5)),
            [_QUOTATION.search(sentence.text) is not None for sentence in sentences],
            [_CITATION.search(sentence.text) is not None for sentence in sentences],
        ]
    )
    return traits
