"""The `warehouse/*` assets: dbt's marts, which are published together, and their tests."""

from collections.abc import Iterator, Mapping
from typing import Any

import dagster as dg

from assets.graph import GRAPH
from assets.step import Step
from assets.warehouse.describing import (
    RUN_LOG,
    Causes,
    describe_mart,
    describe_publication,
    standing_failures,
    unpublished_causes,
)
from assets.warehouse.publishing import publish
from orchestration.adapter.keys import mart_key
from orchestration.adapter.steps import check_result, dagster_metadata, open_step
from resources.dagster_internals.events import unplanned_checks, unplanned_materialization
from resources.planning.pipeline import Pipeline
from resources.store.task_names import WAREHOUSE
from resources.warehouse.compiling import DataTest
from resources.warehouse.dbt_project import Mart, marts, project_version
from resources.warehouse.publishing import FailedTestsError, Publication

_NOTHING_FAILED = dg.AssetCheckSpec(
    "nothing_stands_failed",
    asset=mart_key("failures"),
    description="No file, task or check has a failure that is neither mended nor acknowledged.",
)


def _last_assets() -> set[str]:
    """Those that no other is made from. The warehouse's step waits for them, and so for all."""
    others = set(GRAPH.assets) - {WAREHOUSE}
    return others.difference(*(GRAPH.inputs_of(name, learning=False) for name in others))


def _spec(mart: Mart) -> dg.AssetSpec:
    assets = _last_assets() if mart.name == RUN_LOG else mart.assets
    return dg.AssetSpec(
        mart_key(mart.name),
        deps=[*sorted(assets), *map(mart_key, sorted(mart.marts))],
        description=f"{mart.description}\n\n```sql\n{mart.sql}```",
        group_name=WAREHOUSE,
        kinds={"dbt", "duckdb"},
        code_version=project_version()[:8],
        skippable=True,
    )


def _check_specs() -> Iterator[dg.AssetCheckSpec]:
    yield _NOTHING_FAILED
    for mart in marts():
        for name, description in mart.checks.items():
            yield dg.AssetCheckSpec(name, asset=mart_key(mart.name), description=description)


@dg.multi_asset(
    name=WAREHOUSE,
    specs=list(map(_spec, marts())),
    check_specs=list(_check_specs()),
    can_subset=True,
    op_tags={"dagster/priority": -2},
)
def warehouse(
    context: dg.AssetExecutionContext, pipeline: dg.ResourceParam[Pipeline]
) -> Iterator[Any]:
    """Any selection builds and tests the marts whose inputs changed, and swaps the new file in."""
    wanted = {*context.selected_asset_keys}
    wanted |= {check.asset_key for check in context.selected_asset_check_keys}
    asked_for = {RUN_LOG, *(mart.name for mart in marts() if mart_key(mart.name) in wanted)}
    with open_step(WAREHOUSE, pipeline, context) as step:
        causes = unpublished_causes(step)
        try:
            published = publish(step, asked_for)
        except FailedTestsError as error:
            yield from _check_events(context, step, error.tests)
            raise
        step.announce(describe_publication(published))
        for mart in marts():
            if mart.name in published.samples:
                yield _materialization(context, step, mart, published, causes)
        yield from _check_events(context, step, published.tests)


def _materialization(
    context: dg.AssetExecutionContext,
    step: Step,
    mart: Mart,
    published: Publication,
    causes: Causes,
) -> dg.MaterializeResult[None] | dg.AssetMaterialization:
    key, (_, sample) = mart_key(mart.name), published.samples[mart.name]
    columns = [
        dg.TableColumn(name, kind, mart.columns.get(name))
        for name, kind in zip(sample.columns, sample.types, strict=True)
    ]
    metadata = dagster_metadata(describe_mart(step, mart.name, published, causes))
    metadata["dagster/column_schema"] = dg.TableSchema(columns)
    if key not in context.selected_asset_keys:
        return unplanned_materialization(key, published.file_name, metadata)
    version = dg.DataVersion(published.file_name)
    return dg.MaterializeResult(asset_key=key, data_version=version, metadata=metadata)


def _check_events(
    context: dg.AssetExecutionContext, step: Step, tests: Mapping[DataTest, int]
) -> Iterator[dg.AssetCheckResult | dg.AssetCheckEvaluation]:
    failures = check_result(standing_failures(step))
    results = {_NOTHING_FAILED.key: failures} | {
        dg.AssetCheckKey(mart_key(test.mart), test.check): _test_result(test, rows)
        for test, rows in tests.items()
    }
    for key in context.selected_asset_check_keys & results.keys():
        yield results.pop(key)._replace(asset_key=key.asset_key, check_name=key.name)
    yield from unplanned_checks(context.instance, results)


def _test_result(test: DataTest, failing_rows: int) -> dg.AssetCheckResult:
    return dg.AssetCheckResult(
        passed=not failing_rows,
        severity=dg.AssetCheckSeverity.WARN if test.only_warns else dg.AssetCheckSeverity.ERROR,
        metadata={"failing_rows": failing_rows, "dbt_test": test.name},
    )
