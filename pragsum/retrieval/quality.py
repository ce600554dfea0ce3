"""How good one report's retrieved chunks are."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from math import log2


@dataclass(frozen=True, slots=True)
class RetrievalQuality:
    precision: float
    reciprocal_rank: float
    ndcg: float


def retrieval_quality(order: Sequence[int], relevant: Collection[int], k: int) -> RetrievalQuality:
    """From the positions of the retrieved chunks, the best first, and of all the relevant ones.

    Precision is over the chunks retrieved, which are fewer than `k` in a very short report.
    """
    top = order[:k]
    ranks = [rank for rank, position in enumerate(top, 1) if position in relevant]
    if not ranks:
        return RetrievalQuality(0.0, 0.0, 0.0)
    gain = sum(1 / log2(rank + 1) for rank in ranks)
    ideal = sum(1 / log2(rank + 1) for rank in range(1, min(k, len(relevant)) + 1))
    return RetrievalQuality(len(ranks) / len(top), 1 / ranks[0], gain / ideal)
