"""Dagster's Celery executor, made to hold the home's lock for as long as a run's steps go on."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

import dagster as dg

from assets.graph import GRAPH
from orchestration.cluster.queue import celery_arguments, connect, redis_faults
from orchestration.cluster.steps import Dispatcher
from orchestration.home_resource import notes_folder, pipeline_for_run
from pragsum.runtime.atomic import remove
from resources.dagster_internals.celery_executor import PerRunCeleryExecutor, PlannedRun
from resources.dagster_internals.events import materialization_of
from resources.home.layout import Home


def cluster_executor(home: Home) -> dg.ExecutorDefinition:
    @dg.executor(name="celery", requirements=dg.multiple_process_executor_requirements())
    def executor(_: dg.InitExecutorContext) -> dg.Executor:
        return PerRunCeleryExecutor(partial(_open_queue, home), _announce)

    return executor


@contextmanager
def _open_queue(home: Home, planned: PlannedRun) -> Iterator[dict[str, Any]]:
    with pipeline_for_run(home, planned.instance, planned.run) as pipeline, redis_faults():
        arguments = celery_arguments(home, pipeline.settings)
        app = connect(arguments)
        dispatcher = Dispatcher(pipeline, planned.run.run_id, app, planned.priority_of)
        remove(notes_folder(home))
        yield {**arguments, "task_cls": dispatcher.task_class()}
        dispatcher.forget_results()
        remove(notes_folder(home))


def _announce(event: dg.DagsterEvent) -> None:
    """The assets' own lines appear where their workers run."""
    if (made := materialization_of(event)) and (rows := made.metadata.get("rows_changed")):
        name, width = made.asset_key.to_user_string(), max(map(len, GRAPH.assets)) + 1
        print(f"{name:<{width}}{rows.value:,} changed", file=sys.stderr)
