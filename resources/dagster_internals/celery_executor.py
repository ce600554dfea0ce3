"""Dagster's Celery executor, with a queue that is opened for each run, and its worker's task.

Its public form takes the queue's address from a run's config, where the password would be stored.
"""

import warnings
from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import Any

import dagster as dg
from celery import Celery
from dagster_celery import core_execution_loop
from dagster_celery.executor import CeleryExecutor
from dagster_celery.make_app import make_app
from dagster_celery.tasks import create_task

# Dagster's own pause is a second, and a run has dozens of steps that follow one another.
POLL_SECONDS = 0.2
core_execution_loop.TICK_SECONDS = POLL_SECONDS  # type: ignore[assignment]


@dataclass(frozen=True)
class PlannedRun:
    instance: dg.DagsterInstance
    run: dg.DagsterRun
    priority_of: Callable[[str], int]


class PerRunCeleryExecutor(CeleryExecutor):
    """`open_queue` gives Celery's arguments, and stays open while the run's steps go on.

    Their `task_cls` sends each step by `apply_async`, whose result needs only `ready`, `get` and
    `revoke`.
    """

    def __init__(
        self,
        open_queue: Callable[[PlannedRun], AbstractContextManager[dict[str, Any]]],
        on_event: Callable[[dg.DagsterEvent], None],
    ) -> None:
        super().__init__(retries=CeleryExecutor.for_cli().retries)  # type: ignore[no-untyped-call]
        self._open_queue, self._on_event = open_queue, on_event
        self._arguments: dict[str, Any] = {}

    def app_args(self) -> dict[str, Any]:
        return self._arguments

    def execute(self, plan_context: Any, execution_plan: Any) -> Iterator[dg.DagsterEvent]:
        def priority_of(step: str) -> int:
            return int(execution_plan.get_step_by_key(step).tags.get("dagster/priority", 0))

        # Dagster declares its one task anew for each step.
        warnings.filterwarnings("ignore", "Task name .* is already registered")
        planned = PlannedRun(plan_context.instance, plan_context.dagster_run, priority_of)
        with self._open_queue(planned) as self._arguments:
            events = super().execute(plan_context, execution_plan)  # type: ignore[no-untyped-call]
            for event in events:
                self._on_event(event)
                yield event


def celery_app(arguments: dict[str, Any]) -> Celery:
    return make_app(arguments)  # type: ignore[no-untyped-call]


def register_step_task(app: Celery) -> None:
    """The task by which a worker executes a step."""
    create_task(app)  # type: ignore[no-untyped-call]


def step_key_of(task_arguments: Mapping[str, Any]) -> str:
    [key] = task_arguments["execute_step_args_packed"]["step_keys_to_execute"]
    return str(key)
