"""A run from start to end: its row in the record, its alerts, and what dead runs leave behind."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime, timedelta
from typing import Any

import dagster as dg
import psycopg
from sqlalchemy.exc import OperationalError

from pragsum.errors import PragsumError
from resources.home.alerts import alert
from resources.planning.pipeline import Pipeline
from resources.postgres.database import Database, open_database
from resources.postgres.errors import note_on_space, postgres_fault
from resources.store import lineage, locks, runs

LAUNCHED_BY = "pragsum/launched_by"
KEPT_FOR = timedelta(days=90)
# A run that has neither begun nor asked for the home by then is not going to.
_TIME_TO_START = timedelta(minutes=2)
# From letting the home go to writing its last event.
_TIME_TO_END = timedelta(seconds=15)
# So that catching up on a long history delays no one run.
_MOST_DELETED = 50
_Status, _Event = dg.DagsterRunStatus, dg.DagsterEventType
_UNFINISHED = [_Status.NOT_STARTED, _Status.STARTING, _Status.STARTED, _Status.CANCELING]


def runs_in_flight(
    instance: dg.DagsterInstance, database: Database, time_to_start: timedelta = _TIME_TO_START
) -> list[dg.DagsterRun]:
    """Those that are at work or about to be. Those that only seem so are marked as failed."""
    alive = []
    for record in instance.get_run_records(dg.RunsFilter(statuses=_UNFINISHED)):
        run = record.dagster_run
        own = runs.find(database, run.run_id)
        if own and own.ended_at:
            since, allowed = own.ended_at, _TIME_TO_END
        else:
            since = record.update_timestamp
            allowed = timedelta() if own and own.outcome == "died" else time_to_start
        if locks.is_held(database, run.run_id) or datetime.now(UTC) - since < allowed:
            alive.append(run)
        elif (latest := instance.get_run_by_id(run.run_id)) and not latest.is_finished:
            if own and own.outcome == "stopped":
                instance.report_run_canceled(run, "It was stopped.")
            else:
                instance.report_run_failed(run, runs.DIED)
    return alive


@contextmanager
def conducting(
    pipeline: Pipeline, instance: dg.DagsterInstance, run_id: str, job: str, tags: Mapping[str, str]
) -> Iterator[None]:
    """For the holder of the home."""
    database = pipeline.database
    # Dagster would connect anew for each event, and a run has hundreds.
    instance.optimize_for_webserver(statement_timeout=0, pool_recycle=3600, max_overflow=4)
    locks.take(database, run_id)
    runs.begin(database, run_id, job, _launcher(tags))
    database.commit()
    runs_in_flight(instance, database)
    ending = _Ending()
    try:
        yield
    except (KeyboardInterrupt, dg.DagsterExecutionInterruptedError):
        ending.was_stopped = True
        raise
    except Exception as error:
        ending.stopped_by = str(error).strip().partition("\n")[0] or type(error).__name__
        if not isinstance(error, PragsumError):
            ending.stopped_by += note_on_space(pipeline.home.root)
        raise
    finally:
        if _is_connected(database):
            _conclude(pipeline, instance, run_id, ending)
            locks.release(database, run_id)
        else:
            # An interrupt in the middle of a query costs the connection too.
            ending.stopped_by = str(postgres_fault(pipeline.home, Exception("connection lost")))
            with open_database(pipeline.home, pipeline.settings) as anew:
                _conclude(replace(pipeline, database=anew), instance, run_id, ending)


def _is_connected(database: Database) -> bool:
    try:
        database.rollback()
        return locks.is_held(database, locks.HOME)
    except (OperationalError, psycopg.OperationalError):
        return False


def _conclude(
    pipeline: Pipeline, instance: dg.DagsterInstance, run_id: str, ending: "_Ending"
) -> None:
    ending.read(instance, run_id, note_on_space(pipeline.home.root))
    _alert(pipeline, ending)
    forget_old_runs(instance, pipeline.database, datetime.now(UTC) - KEPT_FOR)
    runs.end(pipeline.database, run_id, ending.outcome, ending.faults)
    pipeline.database.commit()


def forget_old_runs(instance: dg.DagsterInstance, database: Database, before: datetime) -> None:
    """Dagster's logs of them go, but for those that hold an asset's latest materialization."""
    if old := instance.get_run_ids(dg.RunsFilter(updated_before=before)):
        kept = runs.latest_of_assets(database)
        for run_id in [each for each in old if each not in kept][-_MOST_DELETED:]:
            instance.delete_run(run_id)
    database.commit()


def _launcher(tags: Mapping[str, str]) -> str:
    for kind in ("sensor", "schedule"):
        if name := tags.get(f"dagster/{kind}_name"):
            return f"{kind} {name}"
    return tags.get(LAUNCHED_BY, "the UI")


@dataclass
class _Ending:
    was_stopped: bool = False
    # What ended the run as a whole.
    stopped_by: str | None = None
    # Each with its fault, or None where it went well.
    assets: dict[str, str | None] = field(default_factory=dict)

    @property
    def faults(self) -> list[str]:
        if self.was_stopped:
            return []
        named = [f"{asset} failed: {fault}" for asset, fault in self.assets.items() if fault]
        return named + ([self.stopped_by] if self.stopped_by else [])

    @property
    def outcome(self) -> runs.Outcome:
        return "stopped" if self.was_stopped else "failed" if self.faults else "succeeded"

    def read(self, instance: dg.DagsterInstance, run_id: str, note: str) -> None:
        kinds = {_Event.STEP_SUCCESS, _Event.STEP_FAILURE}
        for record in instance.get_records_for_run(run_id, of_type=kinds).records:
            event = record.event_log_entry.get_dagster_event()
            data: Any = event.event_specific_data
            asset = str(event.step_key).partition(".")[0]
            if event.is_step_success:
                if "." not in str(event.step_key) or str(event.step_key).endswith("_finish"):
                    self.assets.setdefault(asset, None)
            elif data.error and data.error.cls_name == dg.DagsterExecutionInterruptedError.__name__:
                self.was_stopped = True
            else:
                self.assets[asset] = _explain(data) + note
        run = instance.get_run_by_id(run_id)
        self.was_stopped |= run is not None and run.status in (_Status.CANCELING, _Status.CANCELED)


def _explain(failure: Any) -> str:
    if failure.user_failure_data and failure.user_failure_data.description:
        return str(failure.user_failure_data.description)
    cause = failure.error and (failure.error.cause or failure.error)
    message = cause.message.strip().splitlines()[0] if cause else "no reason given"
    return f"{message} (`pragsum serve` shows the run's log)."


def _alert(pipeline: Pipeline, ending: _Ending) -> None:
    if not pipeline.settings.alerts.command or ending.was_stopped:
        return
    standing = {
        "input": {row.subject: row.error for row in lineage.failures(pipeline.database)},
        "run": {runs.SUBJECT: ending.stopped_by} if ending.stopped_by else {},
        "asset": {name: fault for name, fault in ending.assets.items() if fault},
    }
    pipeline.database.commit()
    alert(pipeline.home, pipeline.settings.alerts, standing, mended={"asset": ending.assets})
