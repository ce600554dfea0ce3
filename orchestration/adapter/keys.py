"""The assets' keys in Dagster, and those that a plan selects."""

from collections.abc import Collection

import dagster as dg

from assets.graph import ASSETS
from assets.warehouse.describing import RUN_LOG
from resources.dagster_internals.jobs import asset_keys
from resources.store.task_names import WAREHOUSE


def mart_key(name: str) -> dg.AssetKey:
    """The UI labels a node with its key's last part, which must differ from any other's."""
    return dg.AssetKey([WAREHOUSE, f"{name}_table" if name in ASSETS else name])


def selection(job: dg.JobDefinition, assets: Collection[str]) -> list[dg.AssetKey]:
    """It takes one mart, as only the warehouse's step can tell which others have changed."""
    return [
        key
        for key in asset_keys(job)
        if key.path[0] in assets and (key.path[0] != WAREHOUSE or key == mart_key(RUN_LOG))
    ]
