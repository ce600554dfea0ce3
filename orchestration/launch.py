"""Runs a job from this process, as a Dagster run that the home's UI shows."""

import logging
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any
from uuid import uuid4

import dagster as dg

from assets.graph import planner_for
from orchestration import assembly
from orchestration.adapter.keys import selection
from orchestration.automation.refresh_job import QUIET, refresh
from orchestration.home_resource import reuse_pipeline
from orchestration.instance import open_instance
from pragsum.errors import PragsumError, UnavailableError
from resources.dagster_internals.events import failure_of
from resources.dagster_internals.jobs import asset_keys
from resources.dagster_internals.runs import list_runs_under
from resources.dagster_internals.storage import StorageError, is_retry_message
from resources.home.layout import Home
from resources.instance.cluster import is_cluster
from resources.instance.runs import recorded_run
from resources.planning.pipeline import Pipeline
from resources.postgres.errors import note_on_space, postgres_fault
from resources.store import runs


@dataclass(frozen=True)
class Launched:
    run_id: str
    # What stopped each asset that failed, or the whole run.
    faults: list[str]

    def raise_faults(self) -> None:
        if self.faults:
            raise PragsumError("\n".join(self.faults))


def launch(
    pipeline: Pipeline,
    assets: Collection[str] | None,
    job: str = refresh.name,
    tags: Mapping[str, str] | None = None,
    run_id: str | None = None,
) -> Launched:
    """With `assets` None, all of the job. The checks of the selected assets run too.

    Only a job of assets goes to a cluster.
    """
    home, on_cluster = pipeline.home, is_cluster(pipeline.settings)
    tags = {**runs.COMMAND_LINE_TAGS, **(tags or {})}
    with _storage_faults(pipeline), open_instance(home, pipeline.database) as instance:
        definition = assembly.build_job(home, job, on_cluster=on_cluster)
        list_runs_under(instance, job)
        arguments: dict[str, Any] = {
            "instance": instance,
            "run_config": QUIET,
            "asset_selection": assets and selection(definition, assets),
            "tags": tags,
            "raise_on_error": False,
        }
        with reuse_pipeline(pipeline):
            if on_cluster and asset_keys(definition):
                result = _on_cluster(pipeline, job, arguments)
            else:
                run_id = run_id or str(uuid4())
                with recorded_run(pipeline, instance, run_id, job, tags):
                    result = definition.execute_in_process(run_id=run_id, **arguments)
                    _raise_if_aborted(home, result)
                    planner_for(pipeline).settle()
    if (run := runs.find(pipeline.database, result.run_id)) is None:
        return Launched(result.run_id, ["The run could not start. `pragsum serve` shows its log."])
    if run.outcome == "stopped":
        raise KeyboardInterrupt
    return Launched(run.run_id, run.faults)


def _on_cluster(pipeline: Pipeline, job: str, arguments: Mapping[str, Any]) -> Any:
    for_workers = dg.build_reconstructable_job(
        assembly.__name__,
        assembly.cluster_job.__name__,
        reconstructable_kwargs={"home": str(pipeline.home.root), "name": job},
        reconstructor_working_directory=str(pipeline.home.state),
    )
    return dg.execute_job(for_workers, **arguments)


def _raise_if_aborted(home: Home, result: dg.ExecuteInProcessResult) -> None:
    """Raises for an interrupt, or for a fault outside any step. Dagster calls both a failure."""
    failures = [(event, failure) for event in result.all_events if (failure := failure_of(event))]
    if any(failure.is_interrupt for _, failure in failures):
        raise KeyboardInterrupt
    if not result.success and not any(event.is_step_failure for event, _ in failures):
        if not (cause := next((each.message for _, each in failures if each.message), None)):
            raise KeyboardInterrupt
        raise UnavailableError(f"The run failed ({cause}).{note_on_space(home.root)} Run again.")


@contextmanager
def _storage_faults(pipeline: Pipeline) -> Iterator[None]:
    """One message for a Postgres that is gone, in place of Dagster's for each of its retries."""

    def is_shown(record: logging.LogRecord) -> bool:
        return not is_retry_message(record)

    logging.getLogger().addFilter(is_shown)
    try:
        yield
    except StorageError as error:
        raise postgres_fault(pipeline.home, error.__cause__ or error) from error
    finally:
        logging.getLogger().removeFilter(is_shown)
