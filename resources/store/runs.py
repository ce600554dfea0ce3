"""The runs that have held the home. A live run holds a lock that is named by its id."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Literal

from sqlalchemy.exc import SQLAlchemyError

from resources.postgres.database import Database
from resources.store import locks

Outcome = Literal["running", "succeeded", "failed", "stopped", "died"]

# Alerts use one name for every run, so that runs that keep dying cause only one alert.
SUBJECT = "the last run"
# The tag of a run that says what launched it.
LAUNCHED_BY = "pragsum/launched_by"
COMMAND_LINE = "command line"
COMMAND_LINE_TAGS = {LAUNCHED_BY: COMMAND_LINE}
# The job that brings assets up to date.
REFRESH = "refresh"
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
    run_id = database.scalar("select run_id from runs order by started_at desc limit 1")
    return find(database, run_id) if run_id else None


def find(database: Database, run_id: str) -> Run | None:
    """A run that has not ended, and no longer holds its lock, is given as having died."""

    def read() -> Run | None:
        return database.record(Run, "select * from runs where run_id = :id", id=run_id)

    run = read()
    if run is None or run.outcome != "running" or locks.is_held(database, run_id):
        return run
    # It may have ended since the first look.
    run = read() or run
    return replace(run, outcome="died", faults=[DIED]) if run.outcome == "running" else run


def begin(database: Database, run_id: str, job: str, launched_by: str) -> None:
    database.execute(
        """
        insert into runs (run_id, job, launched_by) values (:id, :job, :by) on conflict do nothing
        """,
        id=run_id,
        job=job,
        by=launched_by,
    )


@contextmanager
def begun_early(database: Database, run_id: str, job: str) -> Iterator[None]:
    """Records a command's run before Dagster has it, and its end if Dagster never gets it."""
    locks.take(database, run_id)
    begin(database, run_id, job, COMMAND_LINE)
    database.commit()
    try:
        yield
    except BaseException as error:
        # Without its Postgres the run counts as died.
        with suppress(SQLAlchemyError):
            database.rollback()
            if (run := find(database, run_id)) and run.outcome == "running":
                is_stopped = isinstance(error, KeyboardInterrupt)
                faults = [] if is_stopped else [str(error).partition("\n")[0]]
                end(database, run_id, "stopped" if is_stopped else "failed", faults)
                database.commit()
        raise
    finally:
        with suppress(SQLAlchemyError):
            locks.release(database, run_id)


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


def mark_stopped(database: Database, died_before: str | None) -> None:
    """Marks the runs that `serve` left unfinished. Call it once its processes are gone."""
    database.execute(
        """
        update runs set outcome = 'stopped', ended_at = clock_timestamp()
        where outcome = 'running' and launched_by <> :others and run_id is distinct from :died
        """,
        others=COMMAND_LINE,
        died=died_before,
    )


def mark_dead(database: Database) -> int:
    """Marks every running run as dead. The caller holds the home's lock, so none is alive."""
    statement = "update runs set outcome = 'died', faults = :faults where outcome = 'running'"
    return database.execute(statement, faults=[DIED])


def latest_of_assets(database: Database) -> set[str]:
    """The ids of the runs whose results the UI shows as each asset's latest."""
    query = """
        (select distinct on (asset) run_id from rebuilds order by asset, rebuild_id desc)
        union select run_id from lineage where report_id = ''
    """
    return set(database.column(query))
