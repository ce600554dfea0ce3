"""Dagster's Celery executor, made to hold the home for as long as a run's steps go on."""

import sys
import warnings
from collections.abc import Iterator
from typing import Any

import dagster as dg
from dagster_celery import core_execution_loop
from dagster_celery.executor import CeleryExecutor

from assets.stage import NAME_WIDTH
from orchestration.cluster.queue import celery_arguments, connect, redis_faults
from orchestration.cluster.steps import Dispatcher
from pragsum.runtime.atomic import remove
from resources.home.layout import Home
from resources.instance.home_resource import holding, notes_folder

# Dagster's own pause is a second, and a run has dozens of steps that follow one another.
core_execution_loop.TICK_SECONDS = 0.2  # type: ignore[assignment]


def cluster_executor(home: Home) -> dg.ExecutorDefinition:
    @dg.executor(name="celery", requirements=dg.multiple_process_executor_requirements())
    def executor(_: dg.InitExecutorContext) -> dg.Executor:
        return _ClusterExecutor(home)

    return executor


class _ClusterExecutor(CeleryExecutor):
    def __init__(self, home: Home) -> None:
        super().__init__(retries=CeleryExecutor.for_cli().retries)  # type: ignore[no-untyped-call]
        self._home = home
        self._arguments: dict[str, Any] = {}

    def app_args(self) -> dict[str, Any]:
        return self._arguments

    def execute(self, plan_context: Any, execution_plan: Any) -> Iterator[dg.DagsterEvent]:
        def priority_of(step: str) -> int:
            return int(execution_plan.get_step_by_key(step).tags.get("dagster/priority", 0))

        # Dagster declares its one task anew for each step.
        warnings.filterwarnings("ignore", "Task name .* is already registered")
        run = plan_context.dagster_run
        with holding(self._home, plan_context.instance, run) as pipeline, redis_faults():
            arguments = celery_arguments(self._home, pipeline.settings)
            dispatcher = Dispatcher(pipeline, run.run_id, connect(arguments), priority_of)
            self._arguments = {**arguments, "task_cls": dispatcher.task_class()}
            remove(notes_folder(self._home))
            events = super().execute(plan_context, execution_plan)  # type: ignore[no-untyped-call]
            for event in events:
                if event.is_step_materialization:
                    _announce(event)
                yield event
            dispatcher.forget_results()
            remove(notes_folder(self._home))


def _announce(event: dg.DagsterEvent) -> None:
    """The assets' own lines appear where their workers run."""
    made = event.step_materialization_data.materialization
    if rows := made.metadata.get("rows_changed"):
        name = made.asset_key.to_user_string()
        print(f"{name:<{NAME_WIDTH}}{rows.value:,} changed", file=sys.stderr)
