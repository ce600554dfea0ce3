"""Fine-tunes a static table, in NumPy.

Relevance is learned in the last column alone. With more columns free, the loss pulls relevant
chunks to one point, and the prototype then prefers the most average of them to the clearest. The
other columns keep the teacher's meanings, for search, the ranker and languages with no references.
"""

from collections.abc import Callable, Sequence
from itertools import chain, pairwise
from pathlib import Path

import numpy as np
from scipy.sparse import csr_array

from pragsum.retrieval.static import StaticEmbedder, save_static, split_words
from pragsum.retrieval.training_examples import Batch
from pragsum.retrieval.vectors import Vectors, unit_rows

_CACHED_WORDS = 2**18
# Damps the first steps of rare tokens, which would otherwise learn their reports by heart.
_INITIAL_SQUARES = 1e-3
_SHARED_RATE = 0.1


class StaticLearner:
    default_epochs = 3
    default_learning_rate = 0.15
    reports_a_batch = 8
    validation_batches = 200

    def __init__(self, base: Path) -> None:
        self._embedder = StaticEmbedder(base)
        self._table = self._embedder.table()
        self._word_tokens: dict[bytes, bytes] = {}
        # A token's relevance changes by an amount of its own, and by a linear function of its
        # meaning, which reaches the words of other languages too.
        self._own = np.zeros(len(self._table), np.float32)
        self._shared = np.zeros(self._table.shape[1], np.float32)
        self._own_squares = np.full(len(self._table), _INITIAL_SQUARES, np.float32)
        self._shared_squares = _INITIAL_SQUARES
        self.keep()

    def encode(self, texts: Sequence[str]) -> list[bytes]:
        """Each text's token ids."""
        if len(self._word_tokens) > _CACHED_WORDS:
            self._word_tokens.clear()
        known, chunks = self._word_tokens, list(map(split_words, texts))
        new = list(set(chain.from_iterable(chunks)).difference(known))
        ids, counts = self._embedder.tokenize(new)
        packed, edges = ids.astype(np.int32).tobytes(), [0, *(4 * counts.cumsum()).tolist()]
        known.update(zip(new, (packed[start:end] for start, end in pairwise(edges)), strict=True))
        return [b"".join(map(known.__getitem__, words)) for words in chunks]

    def embed(self, chunks: list[bytes]) -> Vectors:
        return self._forward(self._count_tokens(chunks))[1]

    def begin(self, sample: Callable[[], Batch]) -> None:
        """Removes the others' mean direction, and moves the relevant chunks' to the last column."""
        batch = sample()
        counts = self._count_tokens(batch.chunks)
        self._table = self._table.copy()
        meanings = self._table[:, :-1]
        for label in (False, True):
            rows = unit_rows(counts @ self._table)[batch.relevant == label, :-1]
            [direction] = unit_rows(rows.sum(axis=0, keepdims=True))
            along = meanings @ direction
            meanings -= np.outer(along, direction)
            if label:
                self._table[:, -1] += along

    def learn(
        self, chunks: list[bytes], gradient_of: Callable[[Vectors], Vectors], rate: float
    ) -> None:
        """A step of Adagrad, which suits tokens whose frequencies differ a millionfold."""
        counts = self._count_tokens(chunks)
        sums, vectors = self._forward(counts)
        gradient = gradient_of(vectors)[:, -1]
        own, shared = gradient @ counts, gradient @ sums
        self._own_squares += own * own
        self._own -= rate * own / np.sqrt(self._own_squares)
        self._shared_squares += float((shared * shared).mean())
        self._shared -= _SHARED_RATE * rate / self._shared_squares**0.5 * shared

    def keep(self) -> None:
        self._kept = self._table, self._own.copy(), self._shared.copy()

    def save_kept(self, destination: Path) -> None:
        table, own, shared = self._kept
        tuned = np.column_stack([table[:, :-1], table[:, -1] + own + table @ shared])
        save_static(self._embedder.tokenizer, tuned, destination)

    def _count_tokens(self, chunks: list[bytes]) -> csr_array:
        ids = np.frombuffer(b"".join(chunks), np.int32)
        starts = np.cumsum([0, *map(len, chunks)], dtype=np.int32) // 4
        shape = len(chunks), len(self._table)
        return csr_array((np.ones(len(ids), np.float32), ids, starts), shape)

    def _forward(self, counts: csr_array) -> tuple[Vectors, Vectors]:
        sums = counts @ self._table
        vectors = sums.copy()
        vectors[:, -1] += counts @ self._own + sums @ self._shared
        return sums, vectors
