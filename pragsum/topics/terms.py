"""The words and word pairs of some texts, as hashes, and the cues that they show."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from pragsum.retrieval.vectors import Vectors
from pragsum.text.folding import ASCII_FOLDING, fold
from pragsum.topics.cues import CUES, PAIR_FACTOR, cue_words, hash_word

Hashes = NDArray[np.uint32]
Indexes = NDArray[np.intp]

# A text's first word makes a pair with this mark, as how a sentence opens says much.
_START = b"\x01"
# All digits are alike, and the signs of an amount are kept.
_FOLDING = bytes(
    byte if byte in b"$%\x01" else 48 if byte in b"0123456789" else ASCII_FOLDING[byte]
    for byte in range(256)
)
_MARKS = re.compile("[’‘“”„«»–—‑•]")
_NUMBER = re.compile("(?<!0)(?!0000(?!0))0+")
_CURRENCY = re.compile("[£€¥]")
_OPENING_WORDS = 6


@dataclass(frozen=True, slots=True)
class Terms:
    # For each word: its hash, the hash of it and the word before, and the text that it is in.
    words: Hashes
    pairs: Hashes
    owners: Indexes
    # For each text: its number of words, and 1 for each of `CUES` that it shows.
    counts: Indexes
    cues: Vectors
    # The same for its first few words, which say what it is about.
    opening_cues: Vectors

    def has(self, *names: str) -> Vectors:
        shown: Vectors = self.cues[:, [CUES.index(name) for name in names]].max(axis=1)
        return shown

    def sum_by_text(self, values: NDArray[np.generic]) -> Vectors:
        return np.bincount(self.owners, values.astype(float), len(self.counts)).astype(np.float32)

    def mean_by_text(self, values: NDArray[np.generic]) -> Vectors:
        return np.asarray(self.sum_by_text(values) / self.counts.clip(1), np.float32)

    def max_by_text(self, values: Vectors) -> Vectors:
        largest = np.zeros(len(self.counts), np.float32)
        np.maximum.at(largest, self.owners, values.astype(np.float32))
        return largest


def read_terms(texts: Sequence[str], language: str | None) -> Terms:
    """There must be a text, though it may be empty."""
    joined = _MARKS.sub(" ", "".join([f" \x01 {text.replace(chr(1), ' ')}" for text in texts]))
    tokens = joined.encode(errors="replace").translate(_FOLDING).split()
    numbers = {token: number for number, token in enumerate(dict.fromkeys(tokens))}
    sequence = np.fromiter(map(numbers.__getitem__, tokens), np.intp, len(tokens))
    described = np.array([_describe(token, language) for token in numbers], np.uint64)[sequence]
    words = described[:, 0].astype(np.uint32)
    pairs = np.roll(words, 1) * np.uint32(PAIR_FACTOR) + words
    is_word = sequence != numbers[_START]
    starts = np.flatnonzero(~is_word)
    lists = cue_words(language)
    rows, is_cue = find(lists.pair_hashes, pairs)
    shown = described[:, 1] | lists.pair_cues[rows] * is_cue
    counts = np.diff(starts, append=len(tokens)) - 1
    opens = np.arange(len(tokens)) - np.repeat(starts, counts + 1) <= _OPENING_WORDS
    owners = np.repeat(np.arange(len(texts)), counts)
    cues, opening_cues = _cues_by_text(shown, starts), _cues_by_text(shown * opens, starts)
    return Terms(words[is_word], pairs[is_word], owners, counts, cues, opening_cues)


def _cues_by_text(shown: NDArray[np.uint64], starts: Indexes) -> Vectors:
    packed = np.bitwise_or.reduceat(shown, starts).astype("<u8").view(np.uint8).reshape(-1, 8)
    return np.unpackbits(packed, axis=1, count=len(CUES), bitorder="little").astype(np.float32)


def find(known: Hashes, hashes: Hashes) -> tuple[Indexes, NDArray[np.bool_]]:
    """Each hash's row in the sorted `known`, and whether it is really there."""
    rows = np.searchsorted(known, hashes).clip(max=len(known) - 1)
    return rows, known[rows] == hashes


@lru_cache(maxsize=2**16)
def _describe(token: bytes, language: str | None) -> tuple[int, int]:
    word = fold(token.decode())
    if not token.isalpha():
        word = _CURRENCY.sub("$", _NUMBER.sub("0", word))
    return hash_word(word), cue_words(language).cues_in(word.rstrip("0¹²³"))
