"""What the ranker knows of each word, worked out once, as reports have few distinct words."""

import re
import threading
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from pragsum.ranking.cues import TOPICS, cues_of
from pragsum.retrieval.static import Numbering, StaticEmbedder, split_words
from pragsum.retrieval.vectors import Vectors
from pragsum.text.folding import fold_words

# The table's first principal components. The rest cost time and add nothing.
MEANING_DIMENSIONS = 64
SIGNS = (*TOPICS, "number", "year", "money", "percent")
AMOUNTS = ("money", "amount", "percent")
_CACHED_WORDS = 2**16
_SHORTEST_CONTENT_WORD = 4
_TERMS_A_WORD = 6
_TERM = re.compile(r"0+|[^0!.\"';:,]+")
# `split_words` has made every digit 0.
_SHAPES = {
    "number": re.compile("0"),
    "year": re.compile(r"^\W?0000(?:/00|/0000)?\W{0,2}$"),
    "money": re.compile(r"[£$€¥]|0(?:p|c|m|k|bn)\b"),
    "percent": re.compile("%"),
}


@dataclass(frozen=True, slots=True)
class Words:
    """The words of some texts."""

    # For each text: its number of words, their summed vectors, that sum's product with the
    # prototype, and how many of its words show each of `SIGNS`.
    counts: NDArray[np.intp]
    meaning: Vectors
    similarity: Vectors
    signs: Vectors
    # For each term: its hash, and the text that it is in. Terms are the words but the short ones,
    # and the signs and runs of digits in a figure, all digits being alike.
    hashes: NDArray[np.uint64]
    owners: NDArray[np.intp]

    def sign(self, name: str) -> Vectors:
        return self.signs[:, SIGNS.index(name)]

    def has(self, *names: str) -> Vectors:
        """1 for each text that shows any of these signs, else 0."""
        columns = [SIGNS.index(name) for name in names]
        shown: Vectors = np.minimum(self.signs[:, columns].sum(axis=1), 1)
        return shown

    def phrases(self, length: int) -> NDArray[np.uint64]:
        """A hash of the run of `length` terms that starts at each term."""
        hashes = self.hashes
        for step in range(1, length):
            hashes = hashes * np.uint64(0x9E3779B97F4A7C15) + np.roll(self.hashes, -step)
        return hashes

    def mean_by_text(self, values: NDArray[np.generic]) -> Vectors:
        size = len(self.counts)
        sums = np.bincount(self.owners, values.astype(np.float64), size)
        return np.asarray(sums / np.bincount(self.owners, minlength=size).clip(1), np.float32)


class Lexicon:
    def __init__(self, embedder: StaticEmbedder, prototype: Vectors, language: str | None) -> None:
        self._embedder, self._prototype = embedder, prototype
        self._topics = cues_of(language).topics
        self._lock = threading.Lock()
        self._numbering = Numbering()
        self._rows: Vectors = np.empty((0, MEANING_DIMENSIONS + 1 + len(SIGNS)), np.float32)
        self._hashes = np.empty((0, _TERMS_A_WORD), np.uint32)

    def look_up(self, texts: Sequence[str]) -> Words:
        split = [split_words(text) or [b"-"] for text in texts]
        counts = np.fromiter(map(len, split), np.intp, len(split))
        with self._lock:
            numbers = self._number(list(chain.from_iterable(split)))
            sums, hashes = (
                self._sum_rows(numbers, counts),
                self._hashes.take(numbers, axis=0).ravel(),
            )
        meaning, similarity, signs = np.split(sums, [MEANING_DIMENSIONS, -len(SIGNS)], axis=1)
        owners = np.repeat(np.arange(len(texts)), counts)
        kept = np.flatnonzero(hashes)
        terms = hashes[kept].astype(np.uint64)
        return Words(counts, meaning, similarity[:, 0], signs, terms, owners[kept // _TERMS_A_WORD])

    def _sum_rows(self, numbers: NDArray[np.intp], counts: NDArray[np.intp]) -> Vectors:
        """Adds every text's first word, then every second word: far faster than `reduceat`."""
        order = np.argsort(-counts, kind="stable")
        starts = (np.cumsum(counts) - counts)[order]
        longer = len(counts) - np.cumsum(np.bincount(counts))
        sums = np.zeros((len(counts), self._rows.shape[1]), np.float32)
        for place, texts in enumerate(longer[:-1].tolist()):
            sums[:texts] += self._rows.take(numbers[starts[:texts] + place], axis=0)
        return sums[np.argsort(order)]

    def _number(self, words: list[bytes]) -> NDArray[np.intp]:
        if self._numbering.new or len(self._numbering) > _CACHED_WORDS:
            self._numbering = Numbering()
        numbering = self._numbering
        known = len(numbering)
        numbers = np.fromiter(map(numbering.__getitem__, words), np.intp, len(words))
        if len(numbering) > len(self._rows):
            self._rows = np.resize(self._rows, (2 * len(numbering), self._rows.shape[1]))
            self._hashes = np.resize(self._hashes, (2 * len(numbering), _TERMS_A_WORD))
        if numbering.new:
            self._describe(numbering.new, known)
            numbering.new.clear()
        return numbers

    def _describe(self, words: list[bytes], first: int) -> None:
        vectors = self._embedder.word_vectors(words)
        rows = self._rows[first : first + len(words)]
        rows[:] = self._hashes[first : first + len(words)] = 0
        width = min(MEANING_DIMENSIONS, vectors.shape[1])
        rows[:, :width] = vectors[:, :width]
        rows[:, MEANING_DIMENSIONS] = vectors @ self._prototype
        signs = rows[:, -len(SIGNS) :]
        for place, encoded in enumerate(words):
            word = encoded.decode()
            folded = word if encoded.isalpha() else fold_words(word)
            if not encoded.isalpha():
                for name, shape in _SHAPES.items():
                    if shape.search(word):
                        signs[place, SIGNS.index(name)] = 1
            if topic := self._topics.fullmatch(folded):
                signs[place, SIGNS.index(topic.lastgroup)] = 1
            if len(folded) >= _SHORTEST_CONTENT_WORD or "0" in word or not folded:
                for number, term in enumerate(_TERM.findall(word.lower())[:_TERMS_A_WORD]):
                    term = "0" if term[0] == "0" else term
                    self._hashes[first + place, number] = zlib.crc32(term.encode())
