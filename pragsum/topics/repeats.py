"""Whether one sentence says what another has said."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from pragsum.retrieval.vectors import Vectors
from pragsum.topics.amounts import Values
from pragsum.topics.model import Role
from pragsum.topics.reading import Reading

# The log odds that two sentences state one fact, by a logistic regression on the labels' facts.
# Of each pair of weights, the first is for the share of the row's sentence that the column's has.
_BY_WORDS, _BY_AMOUNTS = (3.5, 3.2), (1.0, 1.9)
_BY_FIRST_AMOUNT, _BY_ROLE, _BY_DEFINING, _UNRELATED = 0.9, 3.6, 8.0, -5.4
_PERCENTAGE = 0.4
# That of about six words. A very short sentence shares half of its words with another by chance.
_FEWEST_WORDS_WEIGHT = 18
_AMOUNT_AND_PRIOR = 2


def same_fact_chances(reading: Reading, indexes: Sequence[int], worth: Vectors) -> Vectors:
    """The chance that the row's sentence repeats the column's. `indexes` are sorted."""
    words, amounts = _shared_words(reading, indexes), _shared_amounts(reading, indexes)
    same_first = _has_same_first_amount(reading, indexes)
    roles = worth / worth.sum(axis=1, keepdims=True).clip(1e-9)
    defines = roles[:, Role.DEFINITION]
    odds = _BY_WORDS[0] * words + _BY_WORDS[1] * words.T + _BY_FIRST_AMOUNT * same_first
    odds += _BY_AMOUNTS[0] * amounts + _BY_AMOUNTS[1] * amounts.T
    odds += _BY_ROLE * roles @ roles.T + _BY_DEFINING * np.outer(defines, defines) + _UNRELATED
    chances = np.tanh(odds / 2) / 2 + 0.5
    # With no cause or amount to add, a sentence on the same first amount states the same fact.
    is_bare = reading.amounts.count(reading.amounts.of("money")) <= _AMOUNT_AND_PRIOR
    adds_nothing = (is_bare & (reading.terms.has("cause", "mainly") == 0))[list(indexes), None]
    chances[same_first & adds_nothing] = 1
    np.fill_diagonal(chances, 0)
    return np.asarray(chances, np.float32)


def _shared_words(reading: Reading, indexes: Sequence[int]) -> Vectors:
    """A word weighs more the fewer of the sentences have it."""
    words = reading.words
    is_taken = np.isin(words.owners, indexes)
    _, columns = np.unique(words.hashes[is_taken], return_inverse=True)
    has = np.zeros((len(indexes), columns.max(initial=0) + 1), np.float32)
    has[np.searchsorted(indexes, words.owners[is_taken]), columns] = 1
    weighted = has * np.log((len(indexes) + 20) / has.sum(axis=0).clip(1))
    shares: Vectors = (
        weighted @ has.T / weighted.sum(axis=1, keepdims=True).clip(_FEWEST_WORDS_WEIGHT)
    )
    return shares


def _shared_amounts(reading: Reading, indexes: Sequence[int]) -> Vectors:
    amounts = reading.amounts
    is_taken = np.isin(amounts.owners, indexes) & (amounts.of("money") | amounts.of("percent"))
    values, steps, kinds = (
        amounts.values[is_taken],
        amounts.steps[is_taken],
        amounts.kinds[is_taken],
    )
    is_same = _is_same(values, steps) & (kinds[:, None] == kinds)
    owned = (amounts.owners[is_taken] == np.array(indexes)[:, None]).astype(np.float32)
    is_said = np.minimum(is_same.astype(np.float32) @ owned.T, 1)
    weighted = owned * np.where(amounts.of("money")[is_taken], 1, _PERCENTAGE).astype(np.float32)
    shares: Vectors = weighted @ is_said / weighted.sum(axis=1, keepdims=True).clip(1)
    return shares


def _has_same_first_amount(reading: Reading, indexes: Sequence[int]) -> NDArray[np.bool_]:
    """Only amounts of three digits or more, as shorter ones are alike by chance."""
    amounts = reading.amounts
    money = np.flatnonzero(amounts.of("money"))
    owners, firsts = np.unique(amounts.owners[money], return_index=True)
    values, steps = np.full((2, amounts.sentences), np.nan)
    values[owners], steps[owners] = amounts.values[money[firsts]], amounts.steps[money[firsts]]
    values[values < 100 * steps] = np.nan
    return _is_same(values[list(indexes)], steps[list(indexes)])


def _is_same(values: Values, steps: Values) -> NDArray[np.bool_]:
    """For each two amounts, whether they are one, perhaps rounded or cut in different places."""
    slack = 0.99 * np.maximum(steps[:, None], steps)
    is_same: NDArray[np.bool_] = np.abs(values[:, None] - values) < slack
    return is_same
