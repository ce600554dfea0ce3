"""Fine-tunes a static table, in NumPy.

Only the last few columns learn. The others keep the teacher's meanings, on which search across the
corpus, the ranker, and languages without training data all depend.
"""

from collections.abc import Callable, Sequence
from itertools import chain
from pathlib import Path

import numpy as np
from scipy.sparse import csr_array

from pragsum.retrieval.static import StaticEmbedder, save_static, split_words
from pragsum.retrieval.vectors import Vectors

TUNED_COLUMNS = 8
_CACHED_WORDS = 2**18
_INITIAL_SQUARES = 1e-5
_DECAY = 0.0
_SHARED_RATE = 0.1


class StaticLearner:
    default_epochs = 4
    default_learning_rate = 0.1
    reports_a_batch = 8
    validation_batches = 200

    def __init__(self, base: Path) -> None:
        self._embedder = StaticEmbedder(base)
        self._table = self._embedder.table()
        self._word_tokens: dict[bytes, bytes] = {}
        # A token's change is its own, plus a linear function of its meaning, which reaches the
        # words of other languages too.
        self._own = np.zeros((len(self._table), TUNED_COLUMNS), np.float32)
        self._shared = np.zeros((self._table.shape[1], TUNED_COLUMNS), np.float32)
        self._own_squares = np.full(len(self._table), _INITIAL_SQUARES, np.float32)
        self._shared_squares = _INITIAL_SQUARES
        self.keep()

    def encode(self, texts: Sequence[str]) -> list[bytes]:
        if len(self._word_tokens) > _CACHED_WORDS:
            self._word_tokens.clear()
        known, chunks = self._word_tokens, list(map(split_words, texts))
        new = list(set(chain.from_iterable(chunks)).difference(known))
        ids, counts = self._embedder.tokenize(new)
        packed, ends = ids.astype(np.int32).tobytes(), (4 * np.cumsum(counts)).tolist()
        known.update(
            zip(new, (packed[a:b] for a, b in zip([0, *ends], ends, strict=False)), strict=True)
        )
        return [b"".join(map(known.__getitem__, words)) for words in chunks]

    def embed(self, chunks: list[bytes]) -> Vectors:
        return self._forward(self._count_tokens(chunks))[1]

    def learn(
        self, chunks: list[bytes], gradient_of: Callable[[Vectors], Vectors], rate: float
    ) -> None:
        """A step of Adagrad, which suits tokens whose frequencies differ a millionfold."""
        counts = self._count_tokens(chunks)
        meanings, vectors = self._forward(counts)
        gradient = gradient_of(vectors)[:, -TUNED_COLUMNS:]

        shared = meanings.T @ gradient
        self._shared_squares += float(np.square(shared).mean())
        self._shared -= _SHARED_RATE * rate / self._shared_squares**0.5 * shared

        tokens, columns = np.unique(counts.indices, return_inverse=True)
        own = (
            csr_array((counts.data, columns, counts.indptr), (len(chunks), len(tokens))).T
            @ gradient
        )
        rows = self._own.take(tokens, axis=0)
        own += _DECAY * rows
        squares = self._own_squares[tokens] + np.einsum("ij,ij->i", own, own)
        self._own_squares[tokens] = squares
        self._own[tokens] = rows - (rate / np.sqrt(squares))[:, None] * own

    def keep(self) -> None:
        self._kept = self._own.copy(), self._shared.copy()

    def save_kept(self, destination: Path) -> None:
        own, shared = self._kept
        table = self._table.copy()
        table[:, -TUNED_COLUMNS:] += own + table @ shared
        save_static(self._embedder.tokenizer, table, destination)

    def _count_tokens(self, chunks: list[bytes]) -> csr_array:
        ids = np.frombuffer(b"".join(chunks), np.int32)
        starts = np.cumsum([0, *map(len, chunks)], dtype=np.int32) // 4
        return csr_array(
            (np.ones(len(ids), np.float32), ids, starts), (len(chunks), len(self._table))
        )

    def _forward(self, counts: csr_array) -> tuple[Vectors, Vectors]:
        meanings = counts @ self._table
        vectors = meanings.copy()
        vectors[:, -TUNED_COLUMNS:] += counts @ self._own + meanings @ self._shared
        return meanings, vectors
