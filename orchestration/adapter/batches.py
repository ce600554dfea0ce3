"""An asset as a cluster runs it: list the pending batches, process each, finish."""

from collections.abc import Iterator
from math import ceil
from typing import Any

import dagster as dg

from assets.definition import Asset
from assets.graph import GRAPH
from assets.step import BATCH_SIZE, Step
from orchestration.adapter.single_step import asset_arguments, priority_tags
from orchestration.adapter.steps import materialize_result, open_step
from orchestration.stepping import finish_step
from pragsum.errors import PragsumError
from resources.planning.pipeline import Pipeline

# The resource that carries ids and counts from one step to the next.
NOTES = "step_notes"
# A step costs a second or two, so less work than this is left to the finish.
_SMALLEST_BATCH = 4
# Even a small backlog is cut into enough parts to keep several workers busy.
_FEWEST_BATCHES = 8


def cut_into_batches(names: list[str]) -> list[list[str]]:
    if len(names) <= _SMALLEST_BATCH:
        return []
    size = min(max(ceil(len(names) / _FEWEST_BATCHES), _SMALLEST_BATCH), BATCH_SIZE)
    return [names[start : start + size] for start in range(0, len(names), size)]


def _pending(step: Step) -> list[str]:
    planner, names = step.planner, set[str]()
    for task in planner.tasks(step.asset):
        if task.folder:
            names |= {file.path for file in planner.survey(task.folder).to_read}
        else:
            names |= {stale.report_id for stale in planner.stale(task) if stale.report_id}
    return sorted(names)


def batched_definition(asset: Asset) -> dg.AssetsDefinition:
    name, inputs = asset.name, sorted(GRAPH.inputs_of(asset.name))
    tags = priority_tags(asset.priority)

    @dg.op(
        name=f"{name}_pending",
        ins={each: dg.In(dg.Nothing) for each in inputs},
        out=dg.DynamicOut(io_manager_key=NOTES),
        tags=tags,
    )
    def pending(
        context: dg.OpExecutionContext, pipeline: dg.ResourceParam[Pipeline]
    ) -> Iterator[dg.DynamicOutput[list[str]]]:
        """Cuts what is out of date into batches."""
        with open_step(name, pipeline, context, batch=()) as step:
            batches = cut_into_batches(_pending(step))
        for number, share in enumerate(batches, start=1):
            yield dg.DynamicOutput(share, str(number), metadata={"size": len(share)})

    @dg.op(name=f"{name}_batch", out=dg.Out(io_manager_key=NOTES), tags=tags)
    def batch(
        context: dg.OpExecutionContext, pipeline: dg.ResourceParam[Pipeline], share: list[str]
    ) -> dict[str, Any]:
        """Does one batch, and says what it changed and why."""
        assert asset.in_batches
        with open_step(name, pipeline, context, batch=frozenset(share)) as step:
            try:
                asset.in_batches(step)
                step.database.commit()
            except PragsumError:
                context.log.warning("This batch failed, and is left to the last step.")
        return {"rows": step.rows_changed, "reasons": sorted(step.reasons), "seconds": step.seconds}

    @dg.op(
        name=f"{name}_finish",
        out=dg.Out(dg.Nothing),
        tags=tags,
        code_version=asset_arguments(asset)["code_version"],
    )
    def finish(
        context: dg.OpExecutionContext,
        pipeline: dg.ResourceParam[Pipeline],
        batches: list[dict[str, Any]],
    ) -> Iterator[dg.Output[None]]:
        """Does whatever the batches left, and then the asset's work for the whole home."""
        with open_step(name, pipeline, context) as step:
            for done in batches:
                step.rows_changed += done["rows"]
                step.reasons |= {(why, subject) for why, subject in done["reasons"]}
                step.started -= done["seconds"]
            result = materialize_result(finish_step(step, asset.materialize(step)))
        yield dg.Output(None, metadata=result.metadata, data_version=result.data_version)

    def steps(**upstream: None) -> Any:
        return finish(pending(**upstream).map(batch).collect())

    ins = {each: dg.AssetIn(each, dagster_type=dg.Nothing) for each in inputs}
    return dg.graph_asset(ins=ins, **asset_arguments(asset))(steps)
