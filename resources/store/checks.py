"""What the asset checks read, and their failures, which are recorded with all others."""

from typing import Any, NamedTuple

from resources.postgres.database import Database
from resources.store import lineage
from resources.store.lineage import WHOLE_HOME
from resources.store.task_names import WAREHOUSE


def record(database: Database, name: str, fault: str | None, run_id: str) -> None:
    """A failure that is found again is left as it is, so that it stays acknowledged."""
    task = f"checks/{name}"
    recorded = database.scalar("select error from lineage where task = :task", task=task)
    if fault == recorded:
        return
    if fault:
        lineage.record(database, task, WHOLE_HOME, {}, run_id, version=None, error=fault)
    else:
        lineage.forget(database, [task])
    lineage.mark_lost(database, WAREHOUSE)


class Unsummarized(NamedTuple):
    report_id: str
    has_failed: bool


def without_summary(database: Database) -> list[Unsummarized]:
    """The readable reports that have no default summary."""
    return database.records(
        Unsummarized,
        """
        select report_id, exists (
            select from lineage as failed
            where failed.report_id = readable.report_id and failed.error is not null
        ) as has_failed
        from lineage as readable
        where task = 'reports' and report_id <> '' and version is not null and not exists (
            select from summaries
            where summaries.report_id = readable.report_id and is_default and replaced_at is null
        )
        order by report_id
        """,
    )


def recent_and_random_reports(database: Database, task: str, run_id: str, others: int) -> list[str]:
    """The reports for which the task succeeded in this run, and some others at random."""
    made = "select report_id from lineage where task = :task and version is not null"
    return database.column(
        f"({made} and run_id = :run_id) union ({made} order by random() limit :others)",
        task=task,
        run_id=run_id,
        others=others,
    )


def against_baseline(database: Database, baseline: str, metric: str) -> list[tuple[Any, ...]]:
    """For each test report that has both: its default summary's score, and the baseline's."""
    return database.rows(
        """
        select our_score.value as ours, their_score.value as theirs
        from reports
        join summaries as ours using (report_id)
        join summaries as theirs on theirs.report_id = ours.report_id
            and theirs.preset = ours.preset
        join scores as our_score on our_score.summary_id = ours.summary_id
        join scores as their_score on their_score.summary_id = theirs.summary_id
        where reports.split = 'test' and ours.is_default and theirs.method = :baseline
            and ours.replaced_at is null and theirs.replaced_at is null
            and our_score.metric = :metric and their_score.metric = :metric
            and our_score.value is not null and their_score.value is not null
        order by reports.report_id, ours.preset
        """,
        baseline=baseline,
        metric=metric,
    )
