"""Runs an asset's code inside a Dagster step."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from typing import Any

import dagster as dg

from assets.graph import GRAPH, planner_for
from assets.previews import Link, Markdown
from assets.step import Metadata, Step
from pragsum.errors import PragsumError, UnavailableError
from pragsum.llm.runs import counted_under
from resources.dagster_internals.jobs import asset_keys
from resources.planning.pipeline import Pipeline
from resources.store import locks

Context = dg.AssetExecutionContext | dg.OpExecutionContext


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
        if behind := list(filter(planner_for(pipeline).has_work, left_out)):
            raise UnavailableError(
                f"{asset} is made from {', '.join(behind)}, which must be brought up to date "
                "first. Select them too, or materialize all."
            )
        with counted_under(run.run_id):
            planner = planner_for(pipeline)
            yield Step(asset, pipeline, planner, run.run_id, run.tags, context.log, batch)


def finish_step(step: Step, metadata: Metadata) -> dg.MaterializeResult[None]:
    version, common = step.record_rebuild()
    outcome, rows = metadata.get("announcement") or metadata.get("outcome"), step.rows_changed
    step.announce(outcome or f"{rows:,} {'row' if rows == 1 else 'rows'} changed")
    # An announcement may name reports, so it is only printed.
    shown = {key: value for key, value in metadata.items() if key != "announcement"}
    return dg.MaterializeResult(
        data_version=dg.DataVersion(version), metadata=dagster_metadata({**common, **shown})
    )


def dagster_metadata(metadata: Metadata) -> dict[str, Any]:
    return {key: _metadata_value(value) for key, value in metadata.items()}


def _metadata_value(value: object) -> object:
    if isinstance(value, Markdown):
        return dg.MetadataValue.md(str(value))
    return dg.MetadataValue.url(str(value)) if isinstance(value, Link) else value
