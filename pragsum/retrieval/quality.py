"""How good one report's retrieved chunks are."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import log2


@dataclass(frozen=True, slots=True)
class RetrievalQuality:
    precision: float
    reciprocal_rank: float
    ndcg: float


def retrieval_quality(
    retrieved_relevant: Sequence[bool], relevant_total: int, k: int
) -> RetrievalQuality:
    """From whether each retrieved chunk, the best first, is relevant, and how many in all are.

    Precision is over the chunks retrieved, which are fewer than `k` in a very short report.
    """
    top = retrieved_relevant[:k]
    ranks = [rank for rank, relevant in enumerate(top, 1) if relevant]
    if not ranks:
        return RetrievalQuality(0.0, 0.0, 0.0)
    gain = sum(1 / log2(rank + 1) for rank in ranks)
    ideal = sum(1 / log2(rank + 1) for rank in range(1, min(k, relevant_total) + 1))
    return RetrievalQuality(len(ranks) / len(top), 1 / ranks[0], gain / ideal)
