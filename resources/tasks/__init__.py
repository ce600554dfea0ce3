"""What is made from what. The planner, the assets and Dagster's graph all follow this one table."""

from functools import cache
from typing import TYPE_CHECKING

from resources.store import files, lineage
from resources.tasks import analysis, corpus, enrichment, intake, learning, llm, scores, summaries
from resources.tasks.task import Task, asset_of
from resources.warehouse.dbt_project import project_version
from resources.warehouse.publishing import Warehouse

if TYPE_CHECKING:
    from resources.planning.planner import Planner

WAREHOUSE = "warehouse"


def _warehouse_inputs(planner: "Planner") -> dict[str, object]:
    return {
        "files": files.digest(planner.database),
        "rebuilds": lineage.last_rebuild_id(planner.database),
        "dbt": project_version(),
    }


def _warehouse_losses(planner: "Planner") -> list[str]:
    is_there = Warehouse(planner.home).published() == planner.model_id(WAREHOUSE)
    return [] if is_there else [lineage.WHOLE_HOME]


_PARTS = (intake, learning, llm, summaries, corpus, scores, analysis, enrichment)
_BEFORE_WAREHOUSE = [task for part in _PARTS for task in part.TASKS]
_WAREHOUSE = Task(
    WAREHOUSE,
    "2",
    whole=tuple(dict.fromkeys(task.asset for task in _BEFORE_WAREHOUSE)),
    more_inputs=_warehouse_inputs,
    losses=_warehouse_losses,
)
TASKS = {task.name: task for task in (*_BEFORE_WAREHOUSE, _WAREHOUSE)}


def tasks_of(asset: str) -> list[Task]:
    return [task for task in TASKS.values() if task.asset == asset]


def inputs_of(asset: str, *, learning: bool = True) -> set[str]:
    """The assets that this one reads."""
    return {
        asset_of(name)
        for task in tasks_of(asset)
        for names in (
            task.rows,
            task.rows_under,
            task.models,
            task.whole,
            task.learns_from * learning,
        )
        for name in names
    } - {asset}


@cache
def ancestors_of(asset: str) -> frozenset[str]:
    parents = inputs_of(asset)
    return frozenset(parents).union(*map(ancestors_of, parents))


# In an order in which they can run: an asset has more ancestors than any of its inputs.
ASSETS = tuple(
    sorted(dict.fromkeys(map(asset_of, TASKS)), key=lambda asset: len(ancestors_of(asset)))
)
