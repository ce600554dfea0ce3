"""Gathers the assets, jobs, sensors and schedules, for one machine or for a cluster."""

import pkgutil
from importlib import import_module
from types import ModuleType
from typing import Any

import dagster as dg

from assets.graph import ASSETS, CHECKS
from orchestration import automation
from orchestration.adapter.batches import NOTES, batched_definition
from orchestration.adapter.single_step import asset_definition, check_definition
from orchestration.adapter.warehouse import warehouse
from orchestration.automation.refresh_job import refresh
from orchestration.home_resource import HomeResource, StepNotes
from resources.home.layout import Home


def build_definitions(home: Home, *, on_cluster: bool) -> dg.Definitions:
    assets = [
        (batched_definition if on_cluster and asset.in_batches else asset_definition)(asset)
        for asset in ASSETS.values()
    ]
    resources: dict[str, object] = {"pipeline": HomeResource(path=str(home.root))}
    # A process for each step would import everything again. The assets use all cores anyway.
    executor = dg.in_process_executor
    if on_cluster:
        from orchestration.cluster.executor import cluster_executor

        executor = cluster_executor(home)
        resources[NOTES] = StepNotes(path=str(home.root))
    return dg.Definitions(
        assets=[*assets, warehouse],
        asset_checks=list(map(check_definition, CHECKS.values())),
        jobs=_found_in(automation, dg.JobDefinition, type(refresh)),
        sensors=_found_in(automation, dg.SensorDefinition),
        schedules=_found_in(automation, dg.ScheduleDefinition),
        resources=resources,
        executor=executor,
    )


def build_job(home: Home, name: str, *, on_cluster: bool) -> dg.JobDefinition:
    return build_definitions(home, on_cluster=on_cluster).get_repository_def().get_job(name)


def cluster_job(home: str, name: str) -> dg.JobDefinition:
    """What a worker calls to get the job of a run that the command line launched."""
    return build_job(Home.find(home), name, on_cluster=True)


def _found_in(package: ModuleType, *kinds: type) -> list[Any]:
    found = {
        id(value): value
        for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}.")
        for value in vars(import_module(module.name)).values()
        if isinstance(value, kinds)
    }
    return list(found.values())
