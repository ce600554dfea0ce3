"""Runs an asset's code inside a Dagster step."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from typing import Any

import dagster as dg

from assets.definition import CheckResult
from assets.graph import planner_for
from assets.previews import Link, Markdown
from assets.step import Metadata, Step
from orchestration.head_start import wait_for_head_start
from orchestration.stepping import Finished, refuse_stale_inputs
from pragsum.errors import PragsumError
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
    wait_for_head_start()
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
    selected, run = {key.path[0] for key in asset_keys(context.job_def)}, context.run
    with as_step(pipeline):
        if batch is None and pipeline.is_shared:
            locks.take(pipeline.database, locks.WHOLE_STEP)
        refuse_stale_inputs(asset, selected, pipeline)
        with counted_under(run.run_id):
            planner = planner_for(pipeline)
            yield Step(asset, pipeline, planner, run.run_id, run.tags, context.log, batch)


def materialize_result(finished: Finished) -> dg.MaterializeResult[None]:
    version, metadata = dg.DataVersion(finished.data_version), dagster_metadata(finished.metadata)
    return dg.MaterializeResult(data_version=version, metadata=metadata)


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
