"""The judge's part of a dry run."""

from dataclasses import replace

from pragsum.metrics.recipes import costly_groups
from pragsum.metrics.scorer import Scorer
from resources.planning.pipeline import Pipeline
from resources.store import scores
from resources.tasks.scores import task_name


def rehearse_judge(pipeline: Pipeline) -> None:
    """Within `dry_run`: asks about the summaries that are there already and have no rating yet."""
    database, planner, settings = pipeline.database, pipeline.planner, pipeline.settings
    profile = pipeline.profile()
    for group in costly_groups(settings, pipeline.home.root):
        for stale in planner.stale(planner.task(task_name(group))) if group.uses == "llm" else ():
            report_id = stale.report_id
            if settings.scores.test_only and scores.basis(database, report_id).split != "test":
                continue
            scorer = Scorer(metrics=group.metrics, profile=replace(profile, report_id=report_id))
            for summary in scores.summaries_of(database, report_id, group.name):
                scorer.score(summary.text)
