"""How sure a mean is, and whether a difference is real. The same input gives the same answer."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

ROUNDS = 10_000
CONFIDENCE = 0.95
ALPHA = 0.05
# Rounds are drawn in blocks of about this many numbers, which bounds the memory.
_BLOCK = 500_000


@dataclass(frozen=True)
class Interval:
    mean: float
    low: float
    high: float


@dataclass(frozen=True)
class Difference:
    """The mean of the paired differences, first minus second, and its p-values."""

    mean: float
    # Two-sided: a difference at least as far from 0.
    p_value: float
    # One-sided: at least as high, which asks whether the first is higher; at least as low.
    p_greater: float
    p_less: float


def bootstrap_interval(values: ArrayLike) -> Interval:
    """The mean, and its 95% percentile interval."""
    return bootstrap_intervals(np.reshape(values, (-1, 1)))[0]


def randomization_test(first: ArrayLike, second: ArrayLike) -> Difference:
    """Paired approximate randomization: each round swaps each pair's labels on a coin's toss."""
    if np.shape(first) != np.shape(second):
        raise ValueError(f"Pairs need equal lengths, not {np.shape(first)} and {np.shape(second)}.")
    differences = np.subtract(first, second, dtype=np.float64).reshape(-1, 1)
    return randomization_tests(differences)[0]


def bootstrap_intervals(columns: ArrayLike, *, rounds: int = ROUNDS) -> list[Interval]:
    """An interval for each column. The columns share their random draws, for speed."""
    table = _checked(columns)
    size, generator = len(table), np.random.default_rng(0)
    centers, blocks = table.mean(axis=0), []
    # Centered, so that a column of equal values has no interval of rounding errors.
    centered = table - centers
    for count in _blocks(rounds, size):
        draws = generator.integers(size, size=(count, size)) + size * np.arange(count)[:, None]
        times_drawn = np.bincount(draws.ravel(), minlength=count * size).reshape(count, size)
        blocks.append(times_drawn.astype(np.float64) @ centered / size)
    tail = (1 - CONFIDENCE) / 2
    lows, highs = np.quantile(np.concatenate(blocks), (tail, 1 - tail), axis=0)
    return [
        Interval(float(mean), float(mean + min(low, 0)), float(mean + max(high, 0)))
        for mean, low, high in zip(centers, lows, highs, strict=True)
    ]


def randomization_tests(differences: ArrayLike) -> list[Difference]:
    """One for each column of paired differences. All columns use the same random swaps."""
    table = _checked(differences)
    generator, observed = np.random.default_rng(0), table.sum(axis=0)
    # A tolerance, so that rounding errors don't hide a tie.
    slack = 1e-10 * np.abs(table).sum(axis=0)
    extreme = np.zeros((3, table.shape[1]))
    for count in _blocks(ROUNDS, max(table.shape)):
        signs = 1.0 - 2.0 * generator.integers(2, size=(count, len(table)), dtype=np.bool_)
        sums = signs @ table
        extreme[0] += (np.abs(sums) >= np.abs(observed) - slack).sum(axis=0)
        extreme[1] += (sums >= observed - slack).sum(axis=0)
        extreme[2] += (sums <= observed + slack).sum(axis=0)
    # The observed labels count as a round, so that no p-value is 0.
    p_values = (extreme + 1) / (ROUNDS + 1)
    return [Difference(*row) for row in np.vstack([observed / len(table), p_values]).T.tolist()]


def _checked(columns: ArrayLike) -> NDArray[np.float64]:
    table = np.asarray(columns, dtype=np.float64)
    if not len(table) or not np.isfinite(table).all():
        raise ValueError("Statistics need at least one value, and every value must be finite.")
    return table


def _blocks(rounds: int, width: int) -> Iterator[int]:
    step = max(1, _BLOCK // width)
    return (min(step, rounds - start) for start in range(0, rounds, step))
