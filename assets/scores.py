"""The `scores` asset."""

from itertools import groupby

from assets import previews
from assets.stage import Metadata, Stage, stage_asset
from pragsum.metrics import METRICS, References, score_summary
from resources.store import references
from resources.store import scores as store

_HEADLINE = "fns_rouge2"


def _score(stage: Stage) -> None:
    database = stage.database

    def load(report_id: str) -> tuple[dict[int, str], list[str]]:
        texts = {row.summary_id: row.text for row in store.summaries_of(database, report_id)}
        return texts, references.as_given(database, report_id)

    def score(loaded: tuple[dict[int, str], list[str]]) -> dict[int, dict[str, float]]:
        texts, given = loaded
        prepared = References(given) if given else None
        return {
            key: score_summary(text, prepared) if prepared else {} for key, text in texts.items()
        }

    stage.update_reports(
        load,
        score,
        lambda _, scored: sum(store.save_scores(database, *each) for each in scored.items()),
    )


@stage_asset(kinds={"python", "postgres"}, in_batches=_score)
def scores(stage: Stage) -> Metadata:
    """Each summary against its report's references, as they were given.

    `rouge1`, `rouge2` and `rougeL` follow rouge-score, in every script; the `fns_` metrics follow
    the Financial Narrative Summarisation shared task.
    """
    means = store.mean_scores(stage.database)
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
