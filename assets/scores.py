"""The `scores` asset."""

from itertools import groupby

from assets import previews
from assets.stage import Metadata, Stage, stage_asset
from pragsum.metrics import METRICS, References, score_summary
from pragsum.summarizers import METHODS
from resources.store import references, summaries

_HEADLINE = "fns_rouge2"


@stage_asset(kinds={"python", "postgres"})
def scores(stage: Stage) -> Metadata:
    """Each summary against its report's references, as they were given.

    `rouge1`, `rouge2` and `rougeL` follow rouge-score, in every script; the `fns_` metrics follow
    the Financial Narrative Summarisation shared task.
    """
    for method in METHODS:
        _score(stage, method)
    means = summaries.mean_scores(stage.database)
    rows = [
        (*key, *map({row.metric: row.value for row in group}.get, METRICS))
        for key, group in groupby(means, lambda row: (row.split, row.method))
    ]
    return {
        "means": previews.table(("split", "method", *METRICS), rows),
        **{
            f"test_{_HEADLINE}_{row.method}": row.value
            for row in means
            if (row.split, row.metric) == ("test", _HEADLINE)
        },
    }


def _score(stage: Stage, method: str) -> None:
    database = stage.database

    def load(report_id: str) -> tuple[int, str, list[str]]:
        summary = summaries.current(database, report_id, method)
        assert summary is not None
        return summary.summary_id, summary.text, references.as_given(database, report_id)

    def score(loaded: tuple[int, str, list[str]]) -> tuple[int, dict[str, float]]:
        summary_id, text, texts = loaded
        return summary_id, score_summary(text, References(texts)) if texts else {}

    stage.update_reports(
        load,
        score,
        lambda _, scored: summaries.save_scores(database, *scored),
        task=f"scores/{method}",
    )
