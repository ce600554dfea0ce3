"""What a run's events say, as plain values."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import dagster as dg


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
