"""How far one sentence says what another has said."""

from collections.abc import Sequence

import numpy as np

from pragsum.retrieval.vectors import Vectors
from pragsum.topics.reading import Reading

P = {"wa": 0.6, "ww": 1.0}


def repeated_shares(reading: Reading, indexes: Sequence[int]) -> Vectors:
    """From 0 to 1: how much of the row's sentence the column's says, by words and by amounts."""
    shares = P["ww"] * _shared_words(reading, indexes) + P["wa"] * _shared_amounts(reading, indexes)
    return np.asarray(shares.clip(max=1), np.float32)


def _shared_words(reading: Reading, indexes: Sequence[int]) -> Vectors:
    """A word weighs more the fewer of the sentences have it."""
    words = reading.words
    is_taken = np.isin(words.owners, indexes)
    _, columns = np.unique(words.hashes[is_taken], return_inverse=True)
    has = np.zeros((len(indexes), columns.max(initial=0) + 1), np.float32)
    has[np.searchsorted(indexes, words.owners[is_taken]), columns] = 1
    weighted = has * np.log((len(indexes) + 20) / has.sum(axis=0).clip(1))
    shares: Vectors = weighted @ has.T / weighted.sum(axis=1, keepdims=True).clip(1e-6)
    return shares


def _shared_amounts(reading: Reading, indexes: Sequence[int]) -> Vectors:
    """An amount is the same where it is only rounded more. A percentage weighs less."""
    amounts = reading.amounts
    is_taken = np.isin(amounts.owners, indexes) & (amounts.of("money") | amounts.of("percent"))
    values, steps, kinds = (a[is_taken] for a in (amounts.values, amounts.steps, amounts.kinds))
    is_near = np.abs(values[:, None] - values) <= np.maximum(steps[:, None], steps) * 0.51
    is_same = is_near & (kinds[:, None] == kinds)
    owned = (amounts.owners[is_taken] == np.array(indexes)[:, None]).astype(np.float32)
    is_said = np.minimum(is_same.astype(np.float32) @ owned.T, 1)
    weighted = owned * np.where(amounts.of("money")[is_taken], 1, 0.4).astype(np.float32)
    shares: Vectors = weighted @ is_said / weighted.sum(axis=1, keepdims=True).clip(1)
    return shares
