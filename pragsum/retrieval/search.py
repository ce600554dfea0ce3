"""Exact retrieval inside one report."""

import numpy as np

from pragsum.documents.model import Document
from pragsum.retrieval.chunking import CHUNK_MINIMUM, CHUNK_SIZE, Span, split_text
from pragsum.retrieval.embedders import Embedder
from pragsum.retrieval.prototype import Prototypes
from pragsum.retrieval.vectors import Vectors


def retrieve(
    document: Document,
    embedder: Embedder,
    prototypes: Prototypes,
    *,
    size: int = CHUNK_SIZE,
    minimum: int = CHUNK_MINIMUM,
    top_k: int = 10,
) -> list[Span]:
    """The chunks nearest to the prototype of the document's language, the best first."""
    text = document.text
    spans = split_text(text, size, minimum)
    vectors = embedder.embed([text[start:end] for start, end in spans])
    return [spans[row] for row in rank(vectors, prototypes.for_language(document.language))[:top_k]]


def rank(vectors: Vectors, query: Vectors) -> list[int]:
    """Row numbers by falling inner product, at the precision of pgvector's `halfvec`."""
    # Unlike a matrix product, this gives equal rows equal scores wherever they stand.
    products = vectors.astype(np.float16).astype(np.float64) * query.astype(np.float16)
    order: list[int] = np.argsort(-products.sum(axis=1), kind="stable").tolist()
    return order
