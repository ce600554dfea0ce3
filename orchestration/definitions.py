"""What Dagster loads. The home is `PRAGSUM_HOME`, else `./pragsum-home`."""

import pkgutil
from importlib import import_module
from types import ModuleType
from typing import Any

import dagster as dg

import assets
from orchestration import automation
from orchestration.automation.refreshing import refresh
from resources.dagster_wrappers import HomeResource
from resources.home import Home


def build_definitions(pipeline: HomeResource | dg.ResourceDefinition) -> dg.Definitions:
    return dg.Definitions(
        assets=_found_in(assets, dg.AssetsDefinition),
        jobs=_found_in(automation, dg.JobDefinition, type(refresh)),
        sensors=_found_in(automation, dg.SensorDefinition),
        schedules=_found_in(automation, dg.ScheduleDefinition),
        resources={"pipeline": pipeline},
        # A process for each step would import everything again. The assets use all cores anyway.
        executor=dg.in_process_executor,
    )


def _found_in(package: ModuleType, *kinds: type) -> list[Any]:
    found = {
        id(value): value
        for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}.")
        for value in vars(import_module(module.name)).values()
        if isinstance(value, kinds)
    }
    return list(found.values())


defs = build_definitions(HomeResource(path=str(Home.find().root)))
