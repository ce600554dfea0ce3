"""Runs assets in this process, as a Dagster run that the home's UI shows."""

from collections.abc import Collection
from dataclasses import dataclass

import dagster as dg

from orchestration.automation.refreshing import refresh
from orchestration.definitions import build_definitions
from orchestration.instance import point_dagster_at
from resources.dagster_wrappers import opened_home
from resources.pipeline import Pipeline


@dataclass(frozen=True)
class Launched:
    run_id: str
    # What stopped each asset that failed.
    faults: list[str]


def launch(pipeline: Pipeline, assets: Collection[str]) -> Launched:
    point_dagster_at(pipeline.home, pipeline.database)
    job = build_definitions(opened_home(pipeline)).resolve_job_def(refresh.name)
    with dg.DagsterInstance.get() as instance:
        result = job.execute_in_process(
            run_config={"loggers": {"console": {"config": {"log_level": "CRITICAL"}}}},
            instance=instance,
            asset_selection=[
                key for key in job.asset_layer.executable_asset_keys if key.path[0] in assets
            ],
            tags={"pragsum/launched_by": "command line"},
            raise_on_error=False,
        )
    faults = [
        f"{event.step_key} failed: {_explain(event)}" for event in result.get_step_failure_events()
    ]
    # Dagster swallows an interrupt that comes between two steps.
    if not result.success and not faults:
        raise KeyboardInterrupt
    return Launched(result.run_id, faults)


def _explain(event: dg.DagsterEvent) -> str:
    failure = event.step_failure_data
    if failure.user_failure_data and failure.user_failure_data.description:
        return failure.user_failure_data.description
    if failure.error and failure.error.cls_name == dg.DagsterExecutionInterruptedError.__name__:
        raise KeyboardInterrupt
    cause = failure.error and (failure.error.cause or failure.error)
    message = cause.message.strip().splitlines()[0] if cause else "no reason given"
    return f"{message} (`pragsum serve` shows the run's log)"
