"""Runs an asset's code inside a Dagster step."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from typing import Any

import dagster as dg

from assets.definition import CheckResult
from assets.graph import GRAPH, planner_for
from assets.previews import Link, Markdown, linked_reasons
from assets.step import Metadata, Step
from pragsum.errors import PragsumError, UnavailableError
from pragsum.llm.runs import counted_under
from resources.dagster_internals.jobs import asset_keys
from resources.planning.pipeline import Pipeline
from resources.store import locks

Context = dg.AssetExecutionContext | dg.OpExecutionContext

# In place of the fault, which may name reports that `pragsum remove` could not take out of Dagster.
_SEE_STATUS = "`pragsum status` says what is wrong, and what to do."


@contextmanager
def as_step(pipeline: Pipeline) -> Iterator[None]:
    """The run's other steps go on, on the same connection, however this one ends."""
    try:
        yield
    except PragsumError as error:
        raise dg.Failure(str(error)) from error
    finally:
        pipeline.database.rollback()


@contextmanager
def open_step(
    asset: str, pipeline: Pipeline, context: Context, batch: Collection[str] | None = None
) -> Iterator[Step]:
    """Refuses inputs that are out of date, which a selection made in the UI may have."""
    selected, run = {key.path[0] for key in asset_keys(context.job_def)}, context.run
    left_out = [name for name in GRAPH.assets if name in GRAPH.ancestors_of(asset) - selected]
    with as_step(pipeline):
        if batch is None and pipeline.is_shared:
            locks.take(pipeline.database, locks.WHOLE_STEP)
        if any(map((planner := planner_for(pipeline)).has_work, left_out)):
            needed = frozenset[str]().union(*map(GRAPH.ancestors_of, selected)) - selected
            missing = [name for name in planner.plan().assets if name in needed]
            raise UnavailableError(
                f"{asset} is made from assets that must be brought up to date first. Select "
                f"{', '.join(missing)} too, or materialize all."
            )
        with counted_under(run.run_id):
            planner = planner_for(pipeline)
            yield Step(asset, pipeline, planner, run.run_id, run.tags, context.log, batch)


def finish_step(step: Step, metadata: Metadata) -> dg.MaterializeResult[None]:
    version, common = step.record_rebuild()
    if outcome := _outcome(step, metadata, common["reason"]):
        step.announce(outcome)
    # An announcement may name reports, so it is only printed.
    shown = {key: value for key, value in metadata.items() if key != "announcement"}
    if any(subject for _, subject in step.reasons):
        shown["files"] = linked_reasons(step, "files", step.reasons)
    return dg.MaterializeResult(
        data_version=dg.DataVersion(version), metadata=dagster_metadata({**common, **shown})
    )


def _outcome(step: Step, metadata: Metadata, reason: str) -> str | None:
    """None where the step did nothing, and has nothing to tell."""
    if said := metadata.get("announcement"):
        return str(said)
    return str(metadata.get("outcome") or reason) if step.rows_changed else None


def check_result(found: CheckResult) -> dg.AssetCheckResult:
    return dg.AssetCheckResult(
        passed=found.fault is None,
        description=found.fault and _SEE_STATUS,
        metadata=dagster_metadata(found.metadata),
    )


def dagster_metadata(metadata: Metadata) -> dict[str, Any]:
    return {key: _metadata_value(value) for key, value in metadata.items()}


def _metadata_value(value: object) -> object:
    if isinstance(value, Markdown):
        return dg.MetadataValue.md(str(value))
    return dg.MetadataValue.url(str(value)) if isinstance(value, Link) else value
