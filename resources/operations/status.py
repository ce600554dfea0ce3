"""A home's status: what it holds, what is pending, and what needs attention."""

from dataclasses import asdict, dataclass
from typing import Any

from resources.instance.daemon import DaemonState, daemon_state, forget_dead_daemon
from resources.intake.survey import unreachable
from resources.planning.planner import Planner
from resources.store import failures, lineage, locks, models, references, reports, runs, summaries


@dataclass(frozen=True)
class Status:
    home: str
    # Why it needs attention, if it does.
    problems: list[str]
    counts: dict[str, int]
    pending: dict[str, Any]
    unreachable_folders: dict[str, str]
    failures: list[dict[str, Any]]
    models: list[dict[str, Any]]
    last_run: dict[str, Any] | None
    daemon: DaemonState


def acknowledge(planner: Planner) -> None:
    database = planner.database
    failed = _failed_runs(planner, runs.last_run(database))
    failures.acknowledge(database, [run["run_id"] for run in failed])
    database.commit()
    forget_dead_daemon(planner.home)


def home_status(planner: Planner) -> Status:
    database = planner.database
    if is_at_work := locks.is_held(database, locks.HOME):
        # A plan would wait for the run's rows, and mistake unfinished results for lost ones.
        assets, surveys = [], planner.surveys()
    else:
        plan = planner.plan()
        assets, surveys = plan.assets, plan.surveys
    last_run, daemon = runs.last_run(database), daemon_state(planner.home)
    closed = unreachable(surveys)
    failed = _failed_runs(planner, last_run) + [
        _failure(row.subject, row.error, row.run_id, row.is_acknowledged)
        for row in lineage.failures(database)
    ]
    problems = [f"{folder}: {cause}." for folder, cause in closed.items()]
    if daemon == "dead":
        problems.append("`pragsum serve` was started, and has died. Start it again.")
    if new := sum(not failure["acknowledged"] for failure in failed):
        problems.append(
            f"Failures not yet acknowledged: {new:,}. Mend them, or run "
            "`pragsum status --acknowledge`."
        )
    return Status(
        str(planner.home.root),
        problems,
        reports.counts(database)
        | {
            "references": references.total(database),
            "summaries": sum(row.summaries for row in summaries.totals(database)),
        },
        {
            "run_at_work": is_at_work,
            "files_to_read": sum(len(survey.to_read) for survey in surveys.values()),
            "files_being_written": sum(len(survey.waiting) for survey in surveys.values()),
            "reports_to_summarize": reports.count_unsummarized(database),
            "assets": assets,
        },
        closed,
        sorted(failed, key=lambda failure: failure["acknowledged"]),
        [
            {
                "asset": row.asset,
                "model_id": row.model_id,
                "since": row.since,
                "training_reports": len(row.trained_on),
                "reason": row.reason,
            }
            for row in models.in_use(database)
        ],
        asdict(last_run) if last_run else None,
        daemon,
    )


def _failed_runs(planner: Planner, last_run: runs.Run | None) -> list[dict[str, Any]]:
    died = last_run.run_id if last_run and last_run.outcome == "died" else None
    return [
        _failure(f"run {row.run_id[:8]}", " ".join(row.faults) or runs.DIED, row.run_id, False)
        for row in failures.unacknowledged_runs(planner.database, died)
    ]


def _failure(subject: str, error: str, run_id: str, acknowledged: bool) -> dict[str, Any]:
    return {"subject": subject, "error": error, "run_id": run_id, "acknowledged": acknowledged}
