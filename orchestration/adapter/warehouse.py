"""The `warehouse/*` assets: dbt's marts, which are published together."""

from collections.abc import Iterator
from typing import Any

import dagster as dg

from assets import previews
from assets.step import Step
from assets.warehouse.publishing import publish
from orchestration.adapter.single_step import GROUP
from orchestration.adapter.steps import dagster_metadata, open_step
from resources.planning.pipeline import Pipeline
from resources.store.task_names import WAREHOUSE
from resources.warehouse.dbt_project import Mart, marts, project_version
from resources.warehouse.queries import Answer


def _spec(mart: Mart) -> dg.AssetSpec:
    return dg.AssetSpec(
        [WAREHOUSE, mart.name],
        deps=[*sorted(mart.assets), *([WAREHOUSE, name] for name in sorted(mart.marts))],
        description=f"{mart.description}\n\n```sql\n{mart.sql}```",
        group_name=GROUP,
        kinds={"dbt", "duckdb"},
        code_version=project_version()[:8],
        skippable=True,
    )


@dg.multi_asset(
    name=WAREHOUSE,
    specs=list(map(_spec, marts())),
    can_subset=True,
    op_tags={"dagster/priority": -2},
)
def warehouse(
    context: dg.AssetExecutionContext, pipeline: dg.ResourceParam[Pipeline]
) -> Iterator[dg.MaterializeResult[None]]:
    """Any selection builds and tests the whole dbt project in a new file, and then swaps it in."""
    with open_step(WAREHOUSE, pipeline, context) as step:
        published = publish(step)
        step.announce(f"{len(marts())} tables published, {published.tests_passed} tests passed")
    for mart in marts():
        if (key := dg.AssetKey([WAREHOUSE, mart.name])) in context.selected_asset_keys:
            yield dg.MaterializeResult(
                asset_key=key,
                data_version=dg.DataVersion(published.file_name),
                metadata={
                    "file": published.file_name,
                    "dbt_tests_passed": published.tests_passed,
                    **dagster_metadata(_describe(step, mart, *published.samples[mart.name])),
                },
            )


def _describe(step: Step, mart: Mart, row_count: int, sample: Answer) -> dict[str, Any]:
    columns = [
        dg.TableColumn(name, kind, mart.columns.get(name))
        for name, kind in zip(sample.columns, sample.types, strict=True)
    ]
    return {
        "dagster/row_count": row_count,
        "dagster/table_name": mart.name,
        "dagster/column_schema": dg.TableSchema(columns),
        "preview": previews.linked_table(step, mart.name, sample.columns, sample.rows),
    }
