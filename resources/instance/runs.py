"""A run from start to end: its row in the record, its alerts, and what dead runs leave behind."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime, timedelta

import dagster as dg
import psycopg
from sqlalchemy.exc import OperationalError

from pragsum.errors import PragsumError
from resources.dagster_internals.events import Failure, finished_steps
from resources.dagster_internals.runs import mark_canceled, mark_failed, trigger_of
from resources.dagster_internals.storage import pool_connections
from resources.home.alerts import WARNING, alert
from resources.home.previews import delete_previews
from resources.planning.pipeline import Pipeline
from resources.postgres.database import Database, open_database
from resources.postgres.errors import note_on_space, postgres_fault
from resources.store import changes, lineage, locks, runs

KEPT_FOR = timedelta(days=90)
# A run that has neither started nor asked for the home's lock in this time is taken for dead.
_TIME_TO_START = timedelta(minutes=2)
# What a run may take between releasing the home's lock and writing its last event.
_TIME_TO_END = timedelta(seconds=15)
# So that catching up on a long history delays no one run.
_MOST_DELETED = 50
_Status = dg.DagsterRunStatus
_UNFINISHED = [_Status.NOT_STARTED, _Status.STARTING, _Status.STARTED, _Status.CANCELING]


def runs_in_flight(
    instance: dg.DagsterInstance, database: Database, time_to_start: timedelta = _TIME_TO_START
) -> list[dg.DagsterRun]:
    """The runs that are at work or about to start. Any whose process is gone is marked as ended."""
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
                mark_canceled(instance, run, "It was stopped.")
            else:
                mark_failed(instance, run, runs.DIED)
    return alive


@contextmanager
def recorded_run(
    pipeline: Pipeline, instance: dg.DagsterInstance, run_id: str, job: str, tags: Mapping[str, str]
) -> Iterator[None]:
    """Records a run's start and its end, and sends its alerts. The caller holds the home's lock."""
    database = pipeline.database
    pool_connections(instance)
    locks.take(database, run_id)
    runs.begin(database, run_id, job, trigger_of(tags) or tags.get(runs.LAUNCHED_BY, "the UI"))
    database.commit()
    runs_in_flight(instance, database)
    result = _RunResult()
    try:
        yield
    except (KeyboardInterrupt, dg.DagsterExecutionInterruptedError):
        result.was_stopped = True
        raise
    except Exception as error:
        result.stopped_by = str(error).strip().partition("\n")[0] or type(error).__name__
        if not isinstance(error, PragsumError):
            result.stopped_by += note_on_space(pipeline.home.root)
        raise
    finally:
        if _is_connected(database):
            _record_end(pipeline, instance, run_id, result)
            locks.release(database, run_id)
        else:
            # An interrupt in the middle of a query costs the connection too.
            result.stopped_by = str(postgres_fault(pipeline.home, Exception("connection lost")))
            with open_database(pipeline.home, pipeline.settings) as anew:
                _record_end(replace(pipeline, database=anew), instance, run_id, result)


def _is_connected(database: Database) -> bool:
    try:
        database.rollback()
        return locks.is_held(database, locks.HOME)
    except (OperationalError, psycopg.OperationalError):
        return False


def _record_end(
    pipeline: Pipeline, instance: dg.DagsterInstance, run_id: str, result: "_RunResult"
) -> None:
    result.read(instance, run_id, note_on_space(pipeline.home.root))
    _alert(pipeline, result)
    forget_old_runs(instance, pipeline.database, datetime.now(UTC) - KEPT_FOR)
    delete_previews(pipeline.home, datetime.now(UTC) - KEPT_FOR)
    runs.end(pipeline.database, run_id, result.outcome, result.faults)
    pipeline.database.commit()


def forget_old_runs(instance: dg.DagsterInstance, database: Database, before: datetime) -> None:
    """Deletes Dagster's logs of old runs, unless one holds an asset's latest materialization."""
    if records := instance.get_run_records(dg.RunsFilter(updated_before=before)):
        old = [record.dagster_run.run_id for record in records]
        kept = runs.latest_of_assets(database)
        for run_id in [each for each in old if each not in kept][-_MOST_DELETED:]:
            instance.delete_run(run_id)
    database.commit()


@dataclass
class _RunResult:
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
        for step, failure in finished_steps(instance, run_id):
            # On a cluster an asset has several steps, named ASSET.STEP, and the last one counts.
            asset = step.partition(".")[0]
            if failure is None:
                if step == asset or step.endswith("_finish"):
                    self.assets.setdefault(asset, None)
            elif failure.is_interrupt:
                self.was_stopped = True
            else:
                self.assets[asset] = _explain(failure) + note
        run = instance.get_run_by_id(run_id)
        self.was_stopped |= run is not None and run.status in (_Status.CANCELING, _Status.CANCELED)


def _explain(failure: Failure) -> str:
    message = failure.message or "no reason given"
    return failure.description or f"{message} (`pragsum serve` shows the run's log)."


def _alert(pipeline: Pipeline, result: _RunResult) -> None:
    if not pipeline.settings.alerts.command or result.was_stopped:
        return
    failing = {
        "input": {row.subject: row.error for row in lineage.failures(pipeline.database)},
        "run": {runs.SUBJECT: result.stopped_by} if result.stopped_by else {},
        "asset": {name: fault for name, fault in result.assets.items() if fault},
    }
    pipeline.database.commit()
    alert(pipeline.home, pipeline.settings.alerts, failing, recovered={"asset": result.assets})
    if pipeline.settings.alerts.new_warnings:
        _alert_on_warnings(pipeline)


def _alert_on_warnings(pipeline: Pipeline) -> None:
    standing = {}
    for one in changes.new_warnings(pipeline.database):
        page = f", page {one.page}" if one.page else ""
        whose = f"{one.company or one.report_id}, {one.fiscal_year}{page}"
        standing[f"{one.report_id} ({one.kind})"] = f"{whose}. {one.text}"
    pipeline.database.commit()
    alert(pipeline.home, pipeline.settings.alerts, {WARNING: standing})
