"""Spearman's and Kendall's correlations of a metric with ratings, by document and by system."""

from collections.abc import Iterator, Sequence
from dataclasses import astuple, dataclass

import numpy as np
from numpy.typing import NDArray

from pragsum.metrics.ratings.datasets import Dataset
from pragsum.metrics.statistics import CONFIDENCE, bootstrap_intervals

Floats = NDArray[np.float64]
Codes = NDArray[np.intp]

ROUNDS = 1000
_ROUNDS_AT_ONCE = 50
_FEWEST_FOR_INTERVAL = 5
_FEWEST_SYSTEMS = 3


@dataclass(frozen=True)
class Agreement:
    spearman: float | None = None
    spearman_low: float | None = None
    spearman_high: float | None = None
    kendall: float | None = None
    kendall_low: float | None = None
    kendall_high: float | None = None
    documents: int = 0
    systems: int = 0
    summaries: int = 0
    reason: str | None = None


def correlate(dataset: Dataset, metrics: Sequence[str]) -> Iterator[tuple[object, ...]]:
    """Rows of quality, metric, level and an `Agreement`'s fields. Other raters come last."""
    stored = dict.fromkeys(key for item in dataset.items for key in item.scores)
    for quality in dict.fromkeys(name for item in dataset.items for name in item.ratings):
        for key in dict.fromkeys([*metrics, *stored]):
            name, about = (key, quality) if isinstance(key, str) else key
            if about == quality:
                absent = Agreement(reason=dataset.reasons.get(name, "no rated summary has a value"))
                for level, found in _agreements(dataset, key, quality).items():
                    yield quality, name, level, *astuple(found or absent)


def _agreements(
    dataset: Dataset, key: str | tuple[str, str], quality: str
) -> dict[str, Agreement | None]:
    both = [item for item in dataset.items if quality in item.ratings and key in item.scores]
    if not both:
        return {"document": None, "system": None}
    values = np.array([(item.scores[key], item.ratings[quality]) for item in both])
    documents = np.unique([item.document for item in both], return_inverse=True)[1]
    systems = np.unique([item.system for item in both], return_inverse=True)[1]
    return {
        "document": by_document(values, documents, systems),
        "system": by_system(values, documents, systems),
    }


def by_document(values: Floats, documents: Codes, systems: Codes) -> Agreement:
    """The mean over the documents of the correlation among each one's summaries."""
    groups = np.split(documents.argsort(kind="stable"), np.bincount(documents).cumsum()[:-1])
    each = np.array([rank_correlations(*values[group].T) for group in groups])
    # Where either side is the same throughout, a document has no order to compare.
    counts = ~np.isnan(each[:, 0])
    if not counts.any():
        return Agreement(
            reason="no document has two summaries that differ in both score and rating"
        )
    used = counts[documents]
    sizes = int(counts.sum()), len(set(systems[used])), int(used.sum())
    intervals = bootstrap_intervals(each[counts], rounds=ROUNDS)
    return _agreement([astuple(interval) for interval in intervals], *sizes)


def by_system(values: Floats, documents: Codes, systems: Codes) -> Agreement:
    """The correlation of the systems' means. Its interval draws both documents and systems anew."""
    height, width = int(documents.max()) + 1, int(systems.max()) + 1
    if width < _FEWEST_SYSTEMS:
        return Agreement(reason=f"fewer than {_FEWEST_SYSTEMS} systems have both score and rating")
    sums = np.zeros((height, width, 3))
    np.add.at(sums, (documents, systems), np.column_stack([values, np.ones(len(values))]))

    def correlations(weights: NDArray[np.floating], chosen: Codes) -> Floats:
        totals = np.take_along_axis(np.tensordot(weights, sums, 1), chosen[..., None], axis=1)
        with np.errstate(invalid="ignore"):
            return rank_correlations(*np.moveaxis(totals[..., :2] / totals[..., 2:], -1, 0))

    [observed] = correlations(np.ones((1, height)), np.arange(width)[None])
    if np.isnan(observed[0]):
        return Agreement(reason="all systems have the same mean score, or the same mean rating")
    generator, tail = np.random.default_rng(0), (1 - CONFIDENCE) / 2
    drawn = [
        correlations(
            generator.multinomial(height, np.full(height, 1 / height), _ROUNDS_AT_ONCE) * 1.0,
            generator.integers(width, size=(_ROUNDS_AT_ONCE, width)),
        )
        for _ in range(ROUNDS // _ROUNDS_AT_ONCE)
    ]
    lows, highs = np.nanquantile(np.concatenate(drawn), (tail, 1 - tail), axis=0)
    bounds = np.array([observed, np.minimum(lows, observed), np.maximum(highs, observed)])
    return _agreement(bounds.T.tolist(), height, width, len(values))


def rank_correlations(first: Floats, second: Floats) -> Floats:
    """Spearman's rho and Kendall's tau-b along the last axis; NaN where a side is constant.

    Tau-b is the cosine of the two tables of pairwise signs, and rho that of their rows' sums,
    which are the centered ranks. SciPy would take a call for each of thousands of rows.
    """
    ours, theirs = _signs(first), _signs(second)
    flat = (*ours.shape[:-2], -1)
    rho = _cosine(ours.sum(-1), theirs.sum(-1))
    return np.stack([rho, _cosine(ours.reshape(flat), theirs.reshape(flat))], axis=-1)


def _signs(values: Floats) -> Floats:
    # Means that differ only by the order of their terms are a tie. NaN is neither above nor below.
    rounded = values.round(10)
    rows, columns = rounded[..., :, None], rounded[..., None, :]
    return np.subtract(rows > columns, rows < columns, dtype=np.float64)


def _cosine(first: Floats, second: Floats) -> Floats:
    with np.errstate(invalid="ignore"):
        lengths = np.sqrt(np.vecdot(first, first) * np.vecdot(second, second))
        return np.asarray(np.vecdot(first, second) / lengths)


def _agreement(
    bounds: Sequence[Sequence[float]], documents: int, systems: int, summaries: int
) -> Agreement:
    (rho, rho_low, rho_high), (tau, tau_low, tau_high) = bounds
    if documents < _FEWEST_FOR_INTERVAL:
        reason = f"an interval needs {_FEWEST_FOR_INTERVAL} documents"
        return Agreement(rho, None, None, tau, None, None, documents, systems, summaries, reason)
    return Agreement(rho, rho_low, rho_high, tau, tau_low, tau_high, documents, systems, summaries)
