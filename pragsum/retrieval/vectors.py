"""Rows of embeddings."""

import numpy as np
from numpy.typing import NDArray

Vectors = NDArray[np.float32]


def unit_rows(vectors: Vectors) -> Vectors:
    """A row with no direction gets a fixed one, as pgvector's indexes leave zero vectors out."""
    lengths = np.linalg.norm(vectors, axis=1, keepdims=True)
    fixed = np.full(vectors.shape, vectors.shape[1] ** -0.5, np.float32)
    scaled: Vectors = np.divide(
        vectors, lengths, out=fixed, where=np.isfinite(lengths) & (lengths > 1e-12)
    )
    return scaled
