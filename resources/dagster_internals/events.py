"""What a run's events say, as plain values, and events for what a run did not select."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import dagster as dg
from dagster._core.definitions.asset_checks.asset_check_evaluation import (
    AssetCheckEvaluationTargetMaterializationData,
)
from dagster._core.definitions.data_version import DATA_VERSION_TAG


@dataclass(frozen=True)
class Failure:
    # The exception's class and first line. Both are empty where the event holds no exception.
    error_class: str
    message: str
    # That of a `dg.Failure`, which our own errors are raised as.
    description: str | None

    @property
    def is_interrupt(self) -> bool:
        return "Interrupt" in self.error_class


def failure_of(event: dg.DagsterEvent) -> Failure | None:
    """None unless the event is a step's failure, or the run's."""
    if event.event_type not in (dg.DagsterEventType.STEP_FAILURE, dg.DagsterEventType.RUN_FAILURE):
        return None
    data: Any = event.event_specific_data
    raised = data.user_failure_data if event.is_step_failure else None
    if not data.error:
        return Failure("", "", raised and raised.description)
    # Dagster wraps what a step raises in an error of its own.
    cause = (event.is_step_failure and data.error.cause) or data.error
    first_line = cause.message.strip().partition("\n")[0]
    return Failure(str(data.error.cls_name), first_line, raised and raised.description)


def finished_steps(
    instance: dg.DagsterInstance, run_id: str
) -> Iterator[tuple[str, Failure | None]]:
    """Each step's key, with its failure, or None if it succeeded."""
    kinds = {dg.DagsterEventType.STEP_SUCCESS, dg.DagsterEventType.STEP_FAILURE}
    for record in instance.get_records_for_run(run_id, of_type=kinds).records:
        event = record.event_log_entry.get_dagster_event()
        yield str(event.step_key), failure_of(event)


def materialization_of(event: dg.DagsterEvent) -> dg.AssetMaterialization | None:
    if not event.is_step_materialization:
        return None
    return event.step_materialization_data.materialization


def unplanned_materialization(
    key: dg.AssetKey, data_version: str, metadata: Mapping[str, Any]
) -> dg.AssetMaterialization:
    """For an asset that a step has made, though the run did not select it."""
    return dg.AssetMaterialization(key, metadata=metadata, tags={DATA_VERSION_TAG: data_version})


def unplanned_checks(
    instance: dg.DagsterInstance, results: Mapping[dg.AssetCheckKey, dg.AssetCheckResult]
) -> Iterator[dg.AssetCheckEvaluation]:
    """The UI shows a result on its asset only if it names the asset's latest materialization."""
    targets = {
        record.asset_entry.asset_key: AssetCheckEvaluationTargetMaterializationData(
            storage_id=made.storage_id, run_id=made.run_id, timestamp=made.timestamp
        )
        for record in instance.get_asset_records(list({key.asset_key for key in results}))
        if (made := record.asset_entry.last_materialization_record)
    }
    for key, result in results.items():
        yield dg.AssetCheckEvaluation(
            asset_key=key.asset_key,
            check_name=key.name,
            passed=result.passed,
            metadata=result.metadata,
            target_materialization_data=targets.get(key.asset_key),
            severity=result.severity,
            description=result.description,
        )
