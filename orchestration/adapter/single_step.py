"""An asset or a check as one Dagster step."""

from typing import Any

import dagster as dg

from assets.definition import Asset, Check
from assets.graph import GRAPH
from orchestration.adapter.steps import as_step, check_result, materialize_result, open_step
from orchestration.head_start import made_ahead
from orchestration.stepping import finish_step
from pragsum.errors import PragsumError
from resources.planning.pipeline import Pipeline
from resources.store import checks
from resources.support.hashing import hash_value


def asset_arguments(asset: Asset) -> dict[str, Any]:
    """What all of Dagster's decorators for assets take."""
    return {
        "name": asset.name,
        "description": asset.description,
        "group_name": asset.subject,
        "kinds": asset.kinds,
        "code_version": hash_value([task.code_version for task in asset.tasks])[:8],
    }


def priority_tags(priority: int) -> dict[str, int]:
    return {"dagster/priority": priority, "dagster-celery/priority": priority}


def asset_definition(asset: Asset) -> dg.AssetsDefinition:
    def materialize(
        context: dg.AssetExecutionContext, pipeline: dg.ResourceParam[Pipeline]
    ) -> dg.MaterializeResult[None]:
        if (finished := made_ahead(asset.name, context.log)) is None:
            with open_step(asset.name, pipeline, context) as step:
                finished = finish_step(step, asset.materialize(step))
        if isinstance(finished, PragsumError):
            raise dg.Failure(str(finished))
        return materialize_result(finished)

    deps, tags = sorted(GRAPH.inputs_of(asset.name)), priority_tags(asset.priority)
    definition: dg.AssetsDefinition = dg.asset(deps=deps, op_tags=tags, **asset_arguments(asset))(
        materialize
    )
    return definition


def check_definition(check: Check) -> dg.AssetChecksDefinition:
    """A failure also goes into the record, from where `run` and `status` report it."""

    # After the summaries, and before the warehouse, which lists failures.
    @dg.asset_check(
        asset=check.asset.name,
        name=check.name,
        description=check.description,
        op_tags={"dagster/priority": -1},
    )
    def evaluate(
        context: dg.AssetCheckExecutionContext, pipeline: dg.ResourceParam[Pipeline]
    ) -> dg.AssetCheckResult:
        database, run_id = pipeline.database, context.run.run_id
        with as_step(pipeline):
            found = check.evaluate(pipeline, run_id)
            checks.record(database, check.name, None if found.is_known else found.fault, run_id)
            database.commit()
        return check_result(found)

    return evaluate
