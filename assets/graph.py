"""Finds every asset and check in the subjects' folders, and gives the planner their tasks."""

import pkgutil
from importlib import import_module

import assets
from assets.definition import Asset, Check
from assets.warehouse.publishing import warehouse_task
from resources.planning.pipeline import Pipeline
from resources.planning.planner import Planner
from resources.planning.tasks import TaskGraph

_DECLARED = [
    value
    for subject in pkgutil.iter_modules(assets.__path__, "assets.")
    if subject.ispkg
    for module in pkgutil.iter_modules(import_module(subject.name).__path__, f"{subject.name}.")
    for value in vars(import_module(module.name)).values()
]
ASSETS = {each.name: each for each in _DECLARED if isinstance(each, Asset)}
CHECKS = {each.name: each for each in _DECLARED if isinstance(each, Check)}
GRAPH = TaskGraph(
    [*(task for asset in ASSETS.values() for task in asset.tasks), warehouse_task(ASSETS.values())]
)


def planner_for(pipeline: Pipeline) -> Planner:
    return Planner(pipeline.home, pipeline.settings, pipeline.database, GRAPH)
