"""The batch-all triplet loss with cosine distance: equation 2 of the PRAGSum paper."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from pragsum.retrieval.vectors import Vectors


@dataclass(frozen=True, slots=True)
class TripletLoss:
    # The mean over the triplets that break the margin, which is what training lowers.
    violated: float
    # The mean over all triplets. Unlike `violated`, it falls as triplets come right, so it is the
    # one by which checkpoints can be compared.
    overall: float
    # Of `violated`, with respect to the vectors.
    gradient: Vectors


def batch_all_triplet_loss(
    vectors: Vectors, relevant: NDArray[np.bool_], margin: float
) -> TripletLoss:
    """Over every anchor, every other row of its label, and every row of the other label."""
    lengths = np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-12)
    units = vectors / lengths
    similarity = units @ units.T
    # How often each pair's similarity is added to the loss, less how often it is taken away.
    uses = np.zeros_like(similarity)
    triplets = violated = 0
    for label in (relevant, ~relevant):
        same, other = np.ix_(label, label), np.ix_(label, ~label)
        to_positive, to_negative = similarity[same], similarity[other]
        np.fill_diagonal(to_positive, np.inf)
        breaks = to_positive[:, :, None] - margin < to_negative[:, None, :]
        uses[same] = -breaks.sum(axis=2, dtype=np.int32)
        uses[other] = breaks.sum(axis=1, dtype=np.int32)
        violated += int(uses[other].sum())
        triplets += to_negative.size * (len(to_positive) - 1)
    total = float((uses * similarity).sum()) + margin * violated
    pull = (uses + uses.T) @ units / max(1, violated)
    gradient = (pull - units * (pull * units).sum(axis=1, keepdims=True)) / lengths
    return TripletLoss(total / max(1, violated), total / max(1, triplets), gradient)
