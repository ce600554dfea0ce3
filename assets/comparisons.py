"""The `comparisons` asset."""

from assets import previews
from assets.stage import Metadata, Stage, stage_asset
from pragsum.analysis.comparisons import comparisons_of
from pragsum.analysis.contests import Attempt, contests_of
from pragsum.analysis.leaderboard import standings_of, why_empty
from pragsum.metrics.registry import METRICS
from resources.store import leaderboard as store
from resources.support.hashing import hash_value
from resources.tasks.analysis import COMPARISONS
from resources.tasks.summaries import BY_METHOD

_HEADLINE = "fns_rouge2"
_SHOWN = ("preset", "language", "method", "value", "low", "high", "reports", "failed", "note")


@stage_asset(kinds={"python", "postgres"})
def comparisons(stage: Stage) -> Metadata:
    """The leaderboard with bootstrap intervals, and a randomization test of each two methods.

    They are computed only when a test report's scores have changed, and each leaderboard is kept
    with the models that were then in use.
    """
    database, planner = stage.database, stage.planner
    stage.note_reasons()
    entries = [Attempt(*row) for row in store.entries(database, BY_METHOD)]
    directions = {
        name: METRICS[name].better if name in METRICS else "neither"
        for name in sorted({name for entry in entries for name in entry.scores or ()})
    }
    reason = None if directions else why_empty(**store.funnel(database))
    made_from = hash_value([COMPARISONS.code_version, entries, directions, reason])
    models = {name: planner.model_id(name) for name in COMPARISONS.models}

    last = store.last_snapshot(database)
    is_known = last is not None and last.made_from == made_from
    if last and is_known and all(getattr(last, name) == models[name] for name in models):
        snapshot = last.snapshot_id
    else:
        snapshot = store.add_snapshot(database, made_from, models, reason, stage.run_id)
        if last and is_known:
            stage.rows_changed += store.carry_over(database, last.snapshot_id, snapshot)
        else:
            contests = contests_of(entries)
            stage.rows_changed += store.save_results(
                database,
                snapshot,
                [row for contest in contests for row in standings_of(contest, directions)],
                [row for contest in contests for row in comparisons_of(contest, directions)],
            )
    stage.record_whole(hash_value([made_from, models]))

    if reason:
        return {"outcome": f"the leaderboard is empty. {reason}", "empty_because": reason}
    headline = [row for row in store.standings(database, snapshot) if row.metric == _HEADLINE]
    return {
        "test_reports": len({entry.report_id for entry in entries}),
        "computed": not is_known,
        "snapshot": snapshot,
        _HEADLINE: previews.table(
            _SHOWN, ([getattr(row, name) for name in _SHOWN] for row in headline)
        ),
    }
