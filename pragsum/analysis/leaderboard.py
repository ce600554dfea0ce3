"""Each method's mean score on the same reports, with its interval."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from hashlib import sha256
from itertools import compress

import numpy as np

from pragsum.analysis.score_tables import SIGNS, Mask, ScoreTable, Values, bounds_of, mean

# A method is not ranked if it would shrink the shared reports below this share.
_LEAST_SHARED = 0.5


@dataclass(frozen=True)
class Standing:
    preset: str
    language: str
    metric: str
    better: str
    method: str
    failed: int
    # On every report for which this method has a score.
    own_value: float | None
    own_reports: int
    note: str | None
    # On the shared reports. A method with too few of them has none of these.
    value: float | None = None
    reports: int = 0
    report_set: str | None = None
    rank: int | None = None
    low: float | None = None
    high: float | None = None


def standings_of(results: ScoreTable, directions: Mapping[str, str]) -> list[Standing]:
    found = [
        each for metric in results.scores for each in _rank(results, metric, directions[metric])
    ]
    bounds = bounds_of([sample for _, sample in found])
    return [
        replace(standing, low=low, high=high)
        for (standing, _), (low, high) in zip(found, bounds, strict=True)
    ]


def _rankable_methods(scored: Mask) -> tuple[list[int], Mask]:
    """The methods that are ranked, and the reports that they all share.

    Methods join in the order of their number of reports. One that was tried on a handful stays
    out, as it would cut everyone's mean down to that handful.
    """
    counts = scored.sum(axis=0)
    admitted, shared = [], np.ones(len(scored), dtype=np.bool_)
    for column in np.argsort(-counts, kind="stable").tolist():
        if (narrower := shared & scored[:, column]).sum() >= _LEAST_SHARED * counts.max():
            admitted.append(column)
            shared = narrower
    return admitted, shared


def _rank(results: ScoreTable, metric: str, better: str) -> Iterator[tuple[Standing, Values]]:
    """Each method's standing, and the scores behind its value."""
    table, sign = results.scores[metric], SIGNS.get(better)
    scored = ~np.isnan(table)
    admitted, shared = _rankable_methods(scored)
    means = {column: mean(table[shared, column]) for column in admitted}
    report_set = sha256("\n".join(compress(results.reports, shared)).encode()).hexdigest()[:8]
    for column, method in enumerate(results.methods):
        own = table[scored[:, column], column]
        standing = Standing(
            results.preset,
            results.language,
            metric,
            better,
            method,
            failed=int((~results.summarized[:, column]).sum()),
            own_value=mean(own) if len(own) else None,
            own_reports=len(own),
            note=_note(results, column, len(own), int(shared.sum()), column in means),
        )
        if (value := means.get(column)) is None:
            yield standing, own[:0]
            continue
        rank = 1 + sum(sign * other > sign * value for other in means.values()) if sign else None
        yield (
            replace(
                standing, value=value, reports=int(shared.sum()), report_set=report_set, rank=rank
            ),
            table[shared, column],
        )


def _note(results: ScoreTable, column: int, own: int, shared: int, is_ranked: bool) -> str | None:
    total = len(results.reports)
    if is_ranked:
        if shared == own:
            return None
        return f"On {shared:,} of its {own:,} reports: another method has no score for the rest."
    if not results.summarized[:, column].any():
        return "Not ranked: it failed on every test report. See the table failures."
    if not own:
        return "Not ranked: this metric applies to none of its summaries. See scores.reason."
    return (
        f"Not ranked: it has a score for {own:,} of the {total:,} test reports, and shares too few "
        "with the others. See own_value, and the table comparisons."
    )


def why_empty(*, reports: int, with_references: int, in_test: int, competing: int) -> str:
    """Given the number of readable reports, and of those that pass each further condition."""
    if not reports:
        return "No report has been read. Put some in the reports folder, then `pragsum run`."
    if not with_references:
        return (
            "No report has a reference summary. Save each as ID.txt or ID_1.txt in the references "
            "folder, then `pragsum run`. The table scores has the metrics that need none."
        )
    if not in_test:
        return (
            "No report with references is in the test split, which alone counts. The split is the "
            "reports folder's top folder `test` if there is one, else about a tenth of the reports "
            "with references. Put reports and their references under `test`, then `pragsum run`."
        )
    if not competing:
        return (
            "No test report with references counts: a corpus filter excludes it, or the models in "
            "use learned from its text. Add other test reports, loosen the filters or retrain."
        )
    return "No test report has a scored summary. The table failures says why."
