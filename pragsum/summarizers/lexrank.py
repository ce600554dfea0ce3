"""LexRank (Erkan and Radev, 2004): the sentences that are most like the others.

The weights, the threshold and the rule for stopping are those of sumy's, so the two agree.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from pragsum.documents.model import Document
from pragsum.profile import Profile
from pragsum.summarizers.quoting import prose_sentences, quote_best
from pragsum.summarizers.terms import content_words, count_terms, unit_weights
from pragsum.summary import Passage

_LEAST_COSINE = 0.1
_CONVERGENCE_THRESHOLD = 0.1
# The cosines of so many pairs are in memory at a time.
_PAIRS_AT_ONCE = 4_000_000


def summarize(document: Document, profile: Profile, words: int) -> tuple[Passage, ...]:
    sentences = prose_sentences(document)
    scores = lexrank([content_words(sentence.text, document.language) for sentence in sentences])
    # A sentence that stands twice has the same score twice.
    ranked = {sentences[n].text: n for n in np.argsort(-scores, kind="stable")[::-1]}
    order = sorted(ranked.values(), key=lambda number: (-scores[number], number))
    return quote_best(document, [sentences[number] for number in order], profile.preset.length)


def lexrank(sentences: Sequence[Sequence[str]]) -> NDArray[np.float64]:
    """Each sentence's centrality, given its tokens."""
    if not sentences:
        return np.zeros(0)
    # Equal sentences share a node, or a text that repeats one would link every pair.
    nodes: dict[tuple[str, ...], int] = {}
    node_of = [nodes.setdefault(tuple(words), len(nodes)) for words in sentences]
    _, firsts, copies = np.unique(node_of, return_index=True, return_counts=True)
    links = _links(unit_weights(count_terms(sentences)[0])[firsts])
    degrees = np.maximum(_spread(links, copies.astype(float)), 1)
    scores = np.full(len(nodes), 1 / len(sentences))
    while True:
        following = _spread(links, copies * scores / degrees)
        if not following.any():
            return following[node_of]
        following /= np.sqrt(copies @ following**2)
        if np.sqrt(copies @ (following - scores) ** 2) <= _CONVERGENCE_THRESHOLD:
            return following[node_of]
        scores = following


def _links(weights: csr_array) -> list[csr_array]:
    """The graph's matrix, in bands of rows."""
    size = weights.shape[0]
    columns = weights.T.tocsr()
    band = max(1, _PAIRS_AT_ONCE // size)
    bands = []
    for first in range(0, size, band):
        cosines = weights[first : first + band] @ columns
        kept = np.flatnonzero(cosines.data > _LEAST_COSINE)
        starts = np.searchsorted(kept, cosines.indptr).astype(np.int32)
        parts = np.ones(len(kept), bool), cosines.indices[kept], starts
        bands.append(csr_array(parts, shape=cosines.shape))
    return bands


def _spread(links: list[csr_array], values: NDArray[np.float64]) -> NDArray[np.float64]:
    return np.concatenate([band @ values for band in links])
