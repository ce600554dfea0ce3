"""Each two methods on the reports that both have a score for, and whether they really differ."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from pragsum.analysis.score_tables import SIGNS, ScoreTable, Values, bounds_of, in_batches, mean
from pragsum.metrics.statistics import ALPHA, randomization_tests


@dataclass(frozen=True)
class Comparison:
    preset: str
    language: str
    metric: str
    # The one with the better mean; the higher, where the metric only describes.
    method_a: str
    method_b: str
    value_a: float
    value_b: float
    reports: int
    wins: int
    losses: int
    # The interval of value_a less value_b.
    low: float | None
    high: float | None
    p_value: float
    p_one_sided: float
    p_holm: float
    is_significant: bool


@dataclass(frozen=True)
class _Pair:
    metric: str
    sign: int
    methods: tuple[str, str]
    means: tuple[float, float]
    differences: Values


def comparisons_of(results: ScoreTable, directions: Mapping[str, str]) -> list[Comparison]:
    pairs = [
        pair for metric in results.scores for pair in _pairs(results, metric, directions[metric])
    ]
    samples = [pair.differences for pair in pairs]
    tests = in_batches(randomization_tests, samples)
    families = defaultdict(list)
    for pair, test in zip(pairs, tests, strict=True):
        families[pair.metric].append(test.p_value)
    # The pairs are in their metrics' order.
    corrected = [p_value for family in families.values() for p_value in holm(family)]
    return [
        Comparison(
            results.preset,
            results.language,
            pair.metric,
            *pair.methods,
            *pair.means,
            reports=len(pair.differences),
            wins=int((pair.sign * pair.differences > 0).sum()),
            losses=int((pair.sign * pair.differences < 0).sum()),
            low=low,
            high=high,
            p_value=test.p_value,
            p_one_sided=test.p_greater if pair.sign > 0 else test.p_less,
            p_holm=p_holm,
            is_significant=test.p_value < ALPHA,
        )
        for pair, test, (low, high), p_holm in zip(
            pairs, tests, bounds_of(samples), corrected, strict=True
        )
    ]


def holm(p_values: Sequence[float]) -> list[float]:
    """Corrected for there being several, by Holm's step-down rule."""
    order = np.argsort(p_values)
    stepped = np.maximum.accumulate(np.take(p_values, order) * np.arange(len(order), 0, -1))
    return [min(1.0, float(p_value)) for p_value in stepped[np.argsort(order)]]


def _pairs(results: ScoreTable, metric: str, better: str) -> Iterator[_Pair]:
    table, sign = results.scores[metric], SIGNS.get(better, 1)
    for columns in combinations(range(len(results.methods)), 2):
        shared = table[~np.isnan(table[:, columns]).any(axis=1)]
        if len(shared):
            means = {column: mean(shared[:, column]) for column in columns}
            a, b = sorted(means, key=means.__getitem__, reverse=sign > 0)
            names = results.methods[a], results.methods[b]
            yield _Pair(metric, sign, names, (means[a], means[b]), shared[:, a] - shared[:, b])
