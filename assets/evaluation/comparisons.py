"""The `comparisons` asset."""

from assets import previews
from assets.definition import asset
from assets.evaluation.corpus import FILTERS
from assets.evaluation.scores import SCORES
from assets.learning.embedder import EMBEDDER
from assets.learning.ranker import RANKER
from assets.step import Metadata, Step
from assets.summaries.method_tasks import BY_METHOD
from pragsum.metrics.registry import METRICS
from resources.planning.tasks import Task
from resources.store import attempts
from resources.support.hashing import hash_value

COMPARISONS = Task(
    "comparisons",
    "1",
    home_results=(RANKER, EMBEDDER),
    all_rows=(SCORES, FILTERS),
    more_inputs=lambda state: {"the test reports": attempts.digest(state.database, BY_METHOD.name)},
)


_HEADLINE = "fns_rouge2"
_SHOWN = ("preset", "language", "method", "value", "low", "high", "reports", "failed", "note")


@asset(COMPARISONS, kinds={"python", "postgres"})
def comparisons(step: Step) -> Metadata:
    """The leaderboard with bootstrap intervals, and a randomization test of each two methods.

    They are computed only when a test report's scores have changed, and each leaderboard is kept
    with the models that were then in use.
    """
    from pragsum.analysis.comparisons import comparisons_of
    from pragsum.analysis.leaderboard import standings_of, why_empty
    from pragsum.analysis.score_tables import Attempt, score_tables_of
    from resources.store import leaderboard as store

    database, planner = step.database, step.planner
    step.note_reasons()
    entries = [Attempt(*row) for row in attempts.with_scores(database, BY_METHOD.name)]
    directions = {
        name: METRICS[name].better if name in METRICS else "neither"
        for name in sorted({name for entry in entries for name in entry.scores or ()})
    }
    reason = None if directions else why_empty(**store.funnel(database))
    made_from = hash_value([COMPARISONS.code_version, entries, directions, reason])
    models = {each.name: planner.home_version(each.name) for each in COMPARISONS.home_results}

    last = store.last_snapshot(database)
    is_known = last is not None and last.made_from == made_from
    if last and is_known and all(getattr(last, name) == models[name] for name in models):
        snapshot = last.snapshot_id
    else:
        snapshot = store.add_snapshot(database, made_from, models, reason, step.run_id)
        if last and is_known:
            step.rows_changed += store.copy_results(database, last.snapshot_id, snapshot)
        else:
            tables = score_tables_of(entries)
            step.rows_changed += store.save_results(
                database,
                snapshot,
                [row for table in tables for row in standings_of(table, directions)],
                [row for table in tables for row in comparisons_of(table, directions)],
            )
    step.record_for_home(hash_value([made_from, models]))

    if reason:
        # A run says so once, and the UI each time.
        told_as = "outcome" if is_known else "announcement"
        return {told_as: f"the leaderboard is empty. {reason}", "empty_because": reason}
    headline = [row for row in store.standings(database, snapshot) if row.metric == _HEADLINE]
    return {
        "test_reports": len({entry.report_id for entry in entries}),
        "computed": not is_known,
        "snapshot": snapshot,
        _HEADLINE: previews.table(
            _SHOWN, ([getattr(row, name) for name in _SHOWN] for row in headline)
        ),
    }
