"""The default embedder: a table of token vectors, read with NumPy and `tokenizers` alone."""

import json
import string
import threading
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load_file, save
from tokenizers import Tokenizer

from pragsum.retrieval.vectors import Vectors, unit_rows

# Marks a folder as one of our static tables, whose tokenizer reads each word by itself.
MARKER_FILE = "pragsum_static.json"
_CACHED_WORDS = 2**17
_TEXTS_AT_ONCE = 256
# The tokenizer folds these too. Folding them first leaves far fewer distinct words.
_FOLD = bytes.maketrans(
    (string.ascii_uppercase + string.digits).encode(), (string.ascii_lowercase + "0" * 10).encode()
)
_MODULES = [
    {"idx": 0, "name": "0", "path": "", "type": "sentence_transformers.models.StaticEmbedding"}
]


class Numbering(dict[bytes, int]):
    """Numbers words as they are first seen, and lists those that are new."""

    def __init__(self) -> None:
        self.new: list[bytes] = []

    def __missing__(self, word: bytes) -> int:
        self.new.append(word)
        self[word] = number = len(self)
        return number


class StaticEmbedder:
    """A text's vector is the sum of its tokens' rows, scaled to unit length."""

    is_static = True

    def __init__(self, folder: Path) -> None:
        self.tokenizer = _parse_tokenizer((folder / "tokenizer.json").read_bytes())
        tensors = load_file(folder / "model.safetensors")
        self._codes, self._scales = tensors["embeddings"], tensors["weights"]
        self.dimensions: int = self._codes.shape[1]
        self._lock = threading.Lock()
        self._numbering = Numbering()
        self._cached: Vectors = np.empty((_CACHED_WORDS, self.dimensions), np.float32)

    def embed(self, texts: Sequence[str]) -> Vectors:
        return unit_rows(self.sum_vectors(texts))

    def embed_queries(self, texts: Sequence[str]) -> Vectors:
        return self.embed(texts)

    def sum_vectors(self, texts: Sequence[str]) -> Vectors:
        """Each text's rows summed and not scaled, so that the sums of parts add up to the whole."""
        sums = np.empty((len(texts), self.dimensions), np.float32)
        with self._lock:
            for first in range(0, len(texts), _TEXTS_AT_ONCE):
                batch = texts[first : first + _TEXTS_AT_ONCE]
                for row, numbers in enumerate(self._number_words(batch), first):
                    np.add.reduce(self._cached.take(numbers, axis=0), out=sums[row])
        return sums

    def table(self) -> Vectors:
        table: Vectors = self._codes * self._scales[:, None]
        return table

    def tokenize(self, words: Sequence[bytes]) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
        """The token ids of all the words in a row, and how many each word has."""
        encoding = self.tokenizer.encode(
            [word.decode() for word in words], is_pretokenized=True, add_special_tokens=False
        )
        counts = np.bincount(np.array(encoding.word_ids, np.intp), minlength=len(words))
        return np.array(encoding.ids, np.intp), counts

    def _number_words(self, texts: Sequence[str]) -> list[NDArray[np.intp]]:
        if self._numbering.new or len(self._numbering) > _CACHED_WORDS * 3 // 4:
            self._numbering = Numbering()
        numbering = self._numbering
        known = len(numbering)
        numbers = [
            np.fromiter(map(numbering.__getitem__, words), np.intp, len(words))
            for words in map(split_words, texts)
        ]
        if len(numbering) > len(self._cached):
            self._cached = np.resize(self._cached, (len(numbering), self.dimensions))
        if numbering.new:
            self._cached[known : len(numbering)] = self.word_vectors(numbering.new)
            numbering.new.clear()
        return numbers

    def word_vectors(self, words: Sequence[bytes]) -> Vectors:
        ids, counts = self.tokenize(words)
        rows = self._codes[ids] * self._scales[ids, None]
        starts = np.cumsum(counts) - counts
        sums = np.zeros((len(words), self.dimensions), np.float32)
        # Most words have a token or two, for which this is far faster than `reduceat`.
        longer, place = np.flatnonzero(counts), 0
        while len(longer):
            sums[longer] += rows[starts[longer] + place]
            place += 1
            longer = longer[counts[longer] > place]
        return sums


# A home's embedder and ranker are tuned from the starter's, and all three share its tokenizer.
@lru_cache(maxsize=1)
def _parse_tokenizer(saved: bytes) -> Tokenizer:
    return Tokenizer.from_buffer(saved)


def split_words(text: str) -> list[bytes]:
    return text.encode(errors="replace").translate(_FOLD).split()


def save_static(tokenizer: Tokenizer, table: Vectors, destination: Path) -> None:
    """Writes a sentence-transformers model in model2vec's layout: bytes, and a scale a row."""
    scales = np.maximum(np.abs(table).max(axis=1), 1e-12).astype(np.float32) / 127
    codes = np.rint(table / scales[:, None]).astype(np.int8, order="C")
    destination.mkdir(parents=True, exist_ok=True)
    (destination / "model.safetensors").write_bytes(save({"embeddings": codes, "weights": scales}))
    tokenizer.save(str(destination / "tokenizer.json"), pretty=False)
    (destination / "modules.json").write_text(json.dumps(_MODULES, indent=2) + "\n")
    (destination / MARKER_FILE).write_text(json.dumps({"format": 1}) + "\n")
