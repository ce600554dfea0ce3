"""What was learned of English from other companies' reports, before any training."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from pragsum.retrieval.vectors import Vectors
from pragsum.topics.terms import Hashes, Indexes, Terms, find


@dataclass(frozen=True, slots=True)
class Bags:
    """The vocabulary's rows for the terms of some texts, text after text."""

    rows: Indexes
    counts: Indexes

    def take(self, texts: Indexes) -> "Bags":
        """Those of some texts, which are given in order."""
        is_taken = np.zeros(len(self.counts), bool)
        is_taken[texts] = True
        return Bags(self.rows[np.repeat(is_taken, self.counts)], self.counts[texts])


@dataclass(frozen=True, slots=True)
class Vocabulary:
    # The sorted hashes of the words and pairs that many companies use.
    hashes: Hashes
    # Each one's rarity among companies, from 0 to 1. Any other term's is 1.
    rarities: Vectors
    # For each topic, the mean vector of its best sentences.
    prototypes: Vectors

    def rarities_of(self, hashes: Hashes) -> Vectors:
        rows, is_known = find(self.hashes, hashes)
        return np.where(is_known, self.rarities[rows], np.float32(1))

    def look_up(self, terms: Terms) -> tuple[Bags, Vectors, Vectors]:
        """The known terms, and the rarity of each word and of each pair."""
        distinct, places = np.unique(np.stack([terms.words, terms.pairs], 1), return_inverse=True)
        found_rows, is_found = find(self.hashes, distinct)
        rows, is_known = found_rows[places].reshape(-1, 2), is_found[places].reshape(-1, 2)
        rarities: NDArray[np.float32] = np.where(is_known, self.rarities[rows], np.float32(1))
        counts = terms.sum_by_text(is_known.sum(axis=1)).astype(np.intp)
        return Bags(rows[is_known], counts), rarities[:, 0], rarities[:, 1]
