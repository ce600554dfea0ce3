"""The task behind the `warehouse/*` assets: dbt's marts, which are published together."""

from collections.abc import Collection, Iterable

from assets.step import Step
from resources.planning.home_state import HomeState
from resources.planning.tasks import Results, Task
from resources.postgres.database import named_server
from resources.store import files, lineage
from resources.store.task_names import WAREHOUSE
from resources.warehouse.dbt_project import project_version
from resources.warehouse.publishing import Publication, Warehouse


def warehouse_task(assets: Iterable[Results]) -> Task:
    return Task(WAREHOUSE, "3", all_rows=tuple(assets), more_inputs=_inputs, find_lost=_lost_file)


def publish(step: Step, asked_for: Collection[str]) -> Publication:
    if not named_server(step.settings):
        # The home's own server does this before it stops, and the user would wait for it then.
        step.database.start_checkpoint()
    published = Warehouse(step.pipeline.home).publish(step.database, asked_for)
    step.record_for_home(published.file_name, published.stamp)
    step.database.commit()
    return published


def _inputs(state: HomeState) -> dict[str, object]:
    return {
        "files": files.digest(state.database),
        "rebuilds": lineage.last_rebuild_id(state.database),
        "dbt": project_version(),
    }


def _lost_file(state: HomeState) -> list[str]:
    is_there = Warehouse(state.home).published() == state.home_version(WAREHOUSE)
    return [] if is_there else [lineage.WHOLE_HOME]
