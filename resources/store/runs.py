"""The runs that have held the home. A live run holds a lock that is named by its id."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Literal, cast

from resources.database import Database
from resources.store import locks

Outcome = Literal["running", "succeeded", "failed", "stopped", "died"]

# What an alert calls a run, whichever it is, so that one that dies each time is told of once.
SUBJECT = "the last run"
DIED = "Its process, or its Postgres, died. The next run takes up its work."


@dataclass(frozen=True)
class Run:
    run_id: str
    job: str
    launched_by: str
    started_at: datetime
    ended_at: datetime | None
    outcome: Outcome
    faults: list[str]


def last_run(database: Database) -> Run | None:
    query = "select * from runs order by started_at desc limit 1"
    if not (found := database.rows(query)):
        return None
    run = Run(*found[0])
    if run.outcome != "running" or locks.is_held(database, run.run_id):
        return run
    # It may have ended since the first look.
    run = Run(*database.rows("select * from runs where run_id = :id", id=run.run_id)[0])
    return replace(run, outcome="died", faults=[DIED]) if run.outcome == "running" else run


def has_died(database: Database, run_id: str) -> bool:
    """Whether it began, never ended, and has lost its lock."""
    query = "select count(*) from runs where run_id = :id and ended_at is null"
    return not locks.is_held(database, run_id) and bool(database.scalar(query, id=run_id))


def ended_at(database: Database, run_id: str) -> datetime | None:
    query = "select ended_at from runs where run_id = :id"
    return cast("datetime | None", database.scalar(query, id=run_id))


def begin(database: Database, run_id: str, job: str, launched_by: str) -> None:
    database.execute(
        "insert into runs (run_id, job, launched_by) values (:id, :job, :by)",
        id=run_id,
        job=job,
        by=launched_by,
    )


def end(database: Database, run_id: str, outcome: Outcome, faults: Sequence[str] = ()) -> None:
    database.execute(
        """
        update runs set outcome = :outcome, faults = :faults, ended_at = clock_timestamp()
        where run_id = :id
        """,
        id=run_id,
        outcome=outcome,
        faults=list(faults),
    )


def mark_dead(database: Database) -> int:
    """For the holder of the home, beside whom no run can be running."""
    statement = "update runs set outcome = 'died', faults = :faults where outcome = 'running'"
    return database.execute(statement, faults=[DIED])


def forget_idle(database: Database, before: datetime) -> None:
    """Old runs that changed no row leave no trace, but for the last to make each asset."""
    database.execute(
        """
        with forgotten as (
            delete from runs
            where started_at < :before
                and run_id not in (select run_id from rebuilds where rows_changed > 0)
                and run_id not in (select run_id from lineage)
                and run_id not in (select run_id from models)
                and run_id <> all(:latest)
            returning run_id
        )
        delete from rebuilds where run_id in (select run_id from forgotten)
        """,
        before=before,
        latest=list(latest_of_assets(database)),
    )


def latest_of_assets(database: Database) -> set[str]:
    """The ids of the runs whose results the UI shows as each asset's latest."""
    query = """
        (select distinct on (asset) run_id from rebuilds order by asset, rebuild_id desc)
        union select run_id from lineage where report_id = ''
    """
    return {row.run_id for row in database.rows(query)}
