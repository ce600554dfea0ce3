"""The methods' scores on the test reports of one preset and language, as tables of numbers."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import astuple, dataclass
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from pragsum.metrics.statistics import bootstrap_intervals

Values = NDArray[np.float64]
Mask = NDArray[np.bool_]
Result = TypeVar("Result")

# Multiplying a score by its sign makes higher better. Descriptive metrics have no sign.
SIGNS = {"higher": 1, "lower": -1}


class Attempt(NamedTuple):
    """A method's attempt at a test report."""

    preset: str
    language: str
    report_id: str
    method: str
    # None where it made no summary. A metric that doesn't apply is left out.
    scores: Mapping[str, float] | None


@dataclass(frozen=True)
class ScoreTable:
    """Each table has a row a report and a column a method."""

    preset: str
    language: str
    reports: list[str]
    methods: list[str]
    summarized: Mask
    # By metric, with NaN where there is no score.
    scores: dict[str, Values]


def score_tables_of(attempts: Iterable[Attempt]) -> list[ScoreTable]:
    groups = defaultdict(list)
    for attempt in attempts:
        groups[attempt.preset, attempt.language].append(attempt)
    return [_score_table(*key, groups[key]) for key in sorted(groups)]


def _score_table(preset: str, language: str, attempts: Sequence[Attempt]) -> ScoreTable:
    rows = {name: row for row, name in enumerate(sorted({each.report_id for each in attempts}))}
    columns = {name: at for at, name in enumerate(sorted({each.method for each in attempts}))}
    summarized = np.zeros((len(rows), len(columns)), dtype=np.bool_)
    scores: dict[str, Values] = defaultdict(lambda: np.full(summarized.shape, np.nan))
    for attempt in attempts:
        cell = rows[attempt.report_id], columns[attempt.method]
        summarized[cell] = attempt.scores is not None
        for metric, value in (attempt.scores or {}).items():
            if math.isfinite(value):
                scores[metric][cell] = value
    by_name = {metric: scores[metric] for metric in sorted(scores)}
    return ScoreTable(preset, language, list(rows), list(columns), summarized, by_name)


def mean(values: Values) -> float:
    """Summed exactly, so that the same reports give the same digits in every table."""
    return math.fsum(values) / len(values)


def in_batches(
    statistic: Callable[[Values], Sequence[Result]], samples: Sequence[Values]
) -> list[Result]:
    """A statistic of each sample. Samples of one length share their costly random draws."""
    by_length = defaultdict(list)
    for index, sample in enumerate(samples):
        by_length[len(sample)].append(index)
    results: dict[int, Result] = {}
    for indexes in by_length.values():
        columns = np.column_stack([samples[index] for index in indexes])
        results |= zip(indexes, statistic(columns), strict=True)
    return [results[index] for index in range(len(samples))]


def bounds_of(samples: Sequence[Values]) -> list[tuple[float | None, float | None]]:
    """The 95% interval of each one's mean. One value alone says nothing of the spread."""
    intervals = iter(in_batches(bootstrap_intervals, [each for each in samples if len(each) > 1]))
    return [astuple(next(intervals))[1:] if len(each) > 1 else (None, None) for each in samples]
