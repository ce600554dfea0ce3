"""An asset as a cluster runs it: list the pending batches, process each, finish."""

import time
from collections.abc import Iterator
from math import ceil
from typing import Any

import dagster as dg

from assets.stage import BATCH_SIZE, WORKS, Stage, Work, open_stage, priority_tags
from pragsum.errors import PragsumError
from resources.planning.pipeline import Pipeline
from resources.tasks import inputs_of

# The resource that carries ids and counts from one step to the next.
NOTES = "step_notes"
# A step costs a second or two, so less work than this is left to the finish.
_SMALLEST_BATCH = 4
# Even a small backlog is cut into enough parts to keep several workers busy.
_FEWEST_BATCHES = 8


def spread(asset: dg.AssetsDefinition) -> dg.AssetsDefinition:
    """The same asset, in batches if it has work that goes report by report."""
    work = WORKS.get(asset.op.name)
    return _in_batches(work) if work and work.in_batches else asset


def cut_into_batches(names: list[str]) -> list[list[str]]:
    if len(names) <= _SMALLEST_BATCH:
        return []
    size = min(max(ceil(len(names) / _FEWEST_BATCHES), _SMALLEST_BATCH), BATCH_SIZE)
    return [names[start : start + size] for start in range(0, len(names), size)]


def _pending(stage: Stage) -> list[str]:
    planner, names = stage.planner, set[str]()
    for task in planner.tasks(stage.asset):
        if task.folder:
            names |= {file.path for file in planner.survey(task.folder).to_read}
        else:
            names |= {stale.report_id for stale in planner.stale(task) if stale.report_id}
    return sorted(names)


def _in_batches(work: Work) -> dg.AssetsDefinition:
    name, inputs = work.name, sorted(inputs_of(work.name))
    tags = priority_tags(work.priority)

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
        with open_stage(name, pipeline, context, share=()) as stage:
            batches = cut_into_batches(_pending(stage))
        for number, share in enumerate(batches, start=1):
            yield dg.DynamicOutput(share, str(number), metadata={"size": len(share)})

    @dg.op(name=f"{name}_batch", out=dg.Out(io_manager_key=NOTES), tags=tags)
    def batch(
        context: dg.OpExecutionContext, pipeline: dg.ResourceParam[Pipeline], share: list[str]
    ) -> dict[str, Any]:
        """Does one batch, and says what it changed and why."""
        assert work.in_batches
        with open_stage(name, pipeline, context, share=frozenset(share)) as stage:
            try:
                work.in_batches(stage)
                stage.database.commit()
            except PragsumError:
                context.log.warning("This batch failed, and is left to the last step.")
        seconds = time.monotonic() - stage.started
        return {"rows": stage.rows_changed, "reasons": sorted(stage.reasons), "seconds": seconds}

    @dg.op(
        name=f"{name}_finish",
        out=dg.Out(dg.Nothing),
        tags=tags,
        code_version=work.description["code_version"],
    )
    def finish(
        context: dg.OpExecutionContext,
        pipeline: dg.ResourceParam[Pipeline],
        batches: list[dict[str, Any]],
    ) -> Iterator[dg.Output[None]]:
        """Does whatever the batches left, and then the asset's work for the whole home."""
        with open_stage(name, pipeline, context) as stage:
            for done in batches:
                stage.rows_changed += done["rows"]
                stage.reasons |= {(why, subject) for why, subject in done["reasons"]}
                stage.started -= done["seconds"]
            result = work.do(stage)
        yield dg.Output(None, metadata=result.metadata, data_version=result.data_version)

    def steps(**upstream: None) -> Any:
        return finish(pending(**upstream).map(batch).collect())

    ins = {each: dg.AssetIn(each, dagster_type=dg.Nothing) for each in inputs}
    return dg.graph_asset(ins=ins, **work.description)(steps)
