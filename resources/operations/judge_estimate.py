"""The judge's part of a dry run."""

from dataclasses import replace

from pragsum.metrics.groups import costly_groups
from pragsum.metrics.scorer import Scorer
from resources.planning.planner import Planner
from resources.store import scores
from resources.store.task_names import scoring_task


def estimate_judging(planner: Planner) -> None:
    """Within `dry_run`: asks about the summaries that are there already and have no rating yet."""
    database, settings = planner.database, planner.settings
    profile = planner.profile()
    for group in costly_groups(settings, planner.home.root):
        for stale in (
            planner.stale(planner.task(scoring_task(group))) if group.uses == "llm" else ()
        ):
            report_id = stale.report_id
            if settings.scores.test_only and scores.basis(database, report_id).split != "test":
                continue
            scorer = Scorer(metrics=group.metrics, profile=replace(profile, report_id=report_id))
            for summary in scores.summaries_of(database, report_id, group.name):
                scorer.score(summary.text)
