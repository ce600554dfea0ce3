"""How near each sentence is to a user's examples of a topic: their prototype, as in PRAGSum.

A prototype alone finds a nearest sentence in any report. So a sentence must also have words of
the topic, or words that mean much the same, and a report without them lacks the topic.
"""

from collections.abc import Sequence

import numpy as np

from pragsum.retrieval.vectors import Vectors, unit_rows
from pragsum.text.folding import LETTERS
from pragsum.topics.network import load_network
from pragsum.topics.reading import Reading, starter_reader
from pragsum.topics.terms import read_terms

_STEM = 6
_KEY_WORDS = 40
_SHORTEST_WORD = 3
# The sentences that are nearest the prototype are searched for the topic's words.
_NEAREST = 80
# Between these likenesses, a word goes from unrelated to a synonym or a translation.
_UNRELATED, _SYNONYM = 0.45, 0.75
# As if so many sentences with no leaning were added to the report, which steadies a short one.
_STEADYING = 200
_WEAKEST_FIT = 0.38
_BEST_WORTH = 0.7


class Likeness:
    def __init__(self, reading: Reading) -> None:
        self._reading, self._embedder = reading, starter_reader().embedder
        vectors = self._embedder.embed(reading.texts)
        self._mean = vectors.sum(axis=0) / (len(vectors) + _STEADYING / 10)
        # The directions in which a report's sentences vary most show their style, not their topic.
        centered = vectors - self._mean
        variances, axes = np.linalg.eigh(centered.T @ centered)
        self._whitening = axes / np.sqrt(variances + _STEADYING / len(variances))
        self._vectors = self._whitened(centered)

    def worth(self, examples: Sequence[str]) -> Vectors:
        """From 0 to 1, as the network's worth is."""
        own = self._whitened(self._embedder.embed(examples) - self._mean)
        prototype = unit_rows(own.sum(axis=0, keepdims=True))[0]
        nearness = self._vectors @ prototype
        keys, weights = self._key_words(examples, prototype)
        has_words = np.zeros(len(nearness), np.float32)
        for index in np.argsort(-nearness)[:_NEAREST]:
            words = _words_of(self._reading.texts[index])
            if words and keys:
                has_words[index] = weights @ self._matches(keys, words).max(axis=1)
        fit = nearness * has_words
        return np.asarray(np.tanh(fit) * _BEST_WORTH * (fit >= _WEAKEST_FIT), np.float32)

    def _whitened(self, vectors: Vectors) -> Vectors:
        return unit_rows((vectors @ self._whitening).astype(np.float32))

    def _word_vectors(self, words: Sequence[str]) -> Vectors:
        return self._whitened(self._embedder.word_vectors([word.encode() for word in words]))

    def _key_words(self, examples: Sequence[str], prototype: Vectors) -> tuple[list[str], Vectors]:
        """The examples' words, weighed by nearness, rarity and use. The best weighs 1."""
        words = _words_of(" ".join(examples))
        if not words:
            return [], np.zeros(0, np.float32)
        terms = read_terms(words, "en")
        rarities = terms.mean_by_text(load_network().vocabulary.look_up(terms)[1])
        weights = (self._word_vectors(words) @ prototype).clip(1e-3) ** 2 * (0.5 + rarities)
        examples_with = [sum(word[:_STEM] in one.lower() for one in examples) for word in words]
        weights *= np.sqrt(examples_with)
        best = np.argsort(-weights)[:_KEY_WORDS]
        return [words[place] for place in best], weights[best] / weights.max()

    def _matches(self, keys: Sequence[str], words: Sequence[str]) -> Vectors:
        likeness = self._word_vectors(keys) @ self._word_vectors(words).T
        key_stems, stems = (np.array([w[:_STEM].rstrip("s") for w in ws]) for ws in (keys, words))
        alike = ((likeness - _UNRELATED) / (_SYNONYM - _UNRELATED)).clip(0, 1)
        return np.asarray(np.maximum(alike, key_stems[:, None] == stems), np.float32)


def _words_of(text: str) -> list[str]:
    return sorted({word for word in LETTERS.findall(text.lower()) if len(word) >= _SHORTEST_WORD})
