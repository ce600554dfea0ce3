"""Dagster's Celery executor, made to hold the home and to outlive a worker.

Left to itself it would wait for ever for a step whose worker was killed.
"""

import sys
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from typing import Any
from uuid import uuid4

import dagster as dg
from celery import Celery, Task, states
from dagster_celery.executor import CeleryExecutor

from orchestration.cluster.queue import QUEUE, celery_arguments, connect, redis_faults
from pragsum.errors import UnavailableError
from resources.atomic import remove
from resources.dagster_wrappers import holding, notes_folder
from resources.home import Home
from resources.pipeline import Pipeline
from resources.store import locks
from resources.tasks import WAREHOUSE

# Longer than a worker takes from a step's message to its lock, or from its lock to its result.
_LOST_AFTER_SECONDS = 5
_MOST_LOSSES = 3
_QUIET_SECONDS = 10


def cluster_executor(home: Home) -> dg.ExecutorDefinition:
    @dg.executor(name="celery", requirements=dg.multiple_process_executor_requirements())
    def executor(_: dg.InitExecutorContext) -> dg.Executor:
        return _ClusterExecutor(home)

    return executor


class _ClusterExecutor(CeleryExecutor):
    def __init__(self, home: Home) -> None:
        super().__init__(retries=CeleryExecutor.for_cli().retries)
        self._home = home
        self._arguments: dict[str, Any] = {}

    def app_args(self) -> dict[str, Any]:
        return self._arguments

    def execute(self, plan_context: Any, execution_plan: Any) -> Iterator[dg.DagsterEvent]:
        with holding(self._home, plan_context.instance, plan_context.dagster_run) as pipeline:
            arguments = celery_arguments(self._home, pipeline.settings)
            watch = _Watch(pipeline, plan_context.dagster_run.run_id, connect(arguments))
            self._arguments = {**arguments, "task_cls": watch.task_class()}
            remove(notes_folder(self._home))
            with redis_faults():
                for event in super().execute(plan_context, execution_plan):
                    if event.is_step_materialization:
                        _announce(event)
                    yield event
                watch.forget_results()
            remove(notes_folder(self._home))


def _announce(event: dg.DagsterEvent) -> None:
    """The assets' own lines appear where their workers run."""
    made = event.step_materialization_data.materialization
    if rows := made.metadata.get("rows_changed"):
        print(f"{made.asset_key.to_user_string():<20}{rows.value:,} changed", file=sys.stderr)


@dataclass
class _Watch:
    """Over one run's steps. A worker that has a step in hand holds a lock named by its id."""

    pipeline: Pipeline
    run_id: str
    app: Celery
    steps: list["_Step"] = field(default_factory=list)
    last_work: float = field(default_factory=time.monotonic)
    has_complained: bool = False

    def task_class(self) -> type:
        watch = self

        class Watched(Task):
            def apply_async(self, args: Any, kwargs: Any, **options: Any) -> "_Step":
                step_id = str(uuid4())
                options |= {"task_id": step_id, "priority": 0, "headers": {"run_id": watch.run_id}}
                send = partial(super().apply_async, args, kwargs, **options)
                [name] = kwargs["execute_step_args_packed"]["step_keys_to_execute"]
                watch.steps.append(step := _Step(watch, step_id, name, send))
                if not step.turns_to_wait:
                    send()
                return step

        return Watched

    def is_in_hand(self, step_id: str) -> bool:
        held = locks.is_held(self.pipeline.database, step_id)
        self.pipeline.database.commit()
        return held

    def queue_is_empty(self) -> bool:
        return not self.app.backend.client.llen(
            self.app.conf.broker_transport_options["global_keyprefix"] + QUEUE
        )

    def expect_a_worker(self) -> None:
        if self.is_in_hand(locks.STEPS):
            self.last_work = time.monotonic()
        waited = time.monotonic() - self.last_work
        how = f"`pragsum worker --home {self.pipeline.home.root}`"
        if waited > (limit := self.pipeline.settings.cluster.wait_seconds):
            raise UnavailableError(
                f"No worker has taken a step for {limit} s (cluster.wait_seconds). Start {how} "
                "on a machine that has this folder at this path, and run again."
            )
        if waited > _QUIET_SECONDS and not self.has_complained:
            print(f"Waiting for a worker. {how} starts one.", file=sys.stderr)
            self.has_complained = True

    def forget_results(self) -> None:
        """They hold previews of reports. Those of a run that dies expire in a day."""
        for step in self.steps:
            self.app.backend.forget(step.step_id)


@dataclass
class _Step:
    """Stands in for Celery's result. Sending a step twice is harmless: one worker takes it."""

    watch: _Watch
    step_id: str
    name: str
    send: Callable[[], object]
    last_seen: float = field(default_factory=time.monotonic)
    was_taken: bool = False
    is_revoked: bool = False
    losses: int = 0
    events: list[str] | None = None

    def __post_init__(self) -> None:
        # The warehouse tells of the whole run, so it goes last. What a step's end sets free shows
        # only in the executor's next turn, hence two.
        self.turns_to_wait = 2 if self.name == WAREHOUSE else 0

    def ready(self) -> bool:
        watch, now = self.watch, time.monotonic()
        if self.is_revoked:
            # The workers end the run's steps when they find it gone.
            raise KeyboardInterrupt
        if self.turns_to_wait:
            is_last = all(step is self or step.events is not None for step in watch.steps)
            self.turns_to_wait = self.turns_to_wait - 1 if is_last else 2
            if not self.turns_to_wait:
                self.last_seen = now
                self.send()
            return False
        in_hand = watch.is_in_hand(self.step_id)
        result = watch.app.backend.get_task_meta(self.step_id, cache=False)
        if result["status"] == states.SUCCESS:
            self.events, watch.last_work = result["result"], now
            return True
        if result["status"] == states.FAILURE:
            watch.app.backend.forget(self.step_id)
            self._send_again(f"failed ({result['result']})", counts=True)
        elif in_hand or not (self.was_taken or watch.queue_is_empty()):
            self.last_seen, self.was_taken = now, self.was_taken or in_hand
        elif now - self.last_seen > _LOST_AFTER_SECONDS:
            self._send_again("was lost", counts=self.was_taken)
        watch.expect_a_worker()
        return False

    def get(self) -> list[str]:
        events, self.events = self.events or [], []
        return events

    def revoke(self) -> None:
        self.is_revoked = True

    def _send_again(self, fate: str, *, counts: bool) -> None:
        self.losses += counts
        if self.losses >= _MOST_LOSSES:
            raise UnavailableError(
                f"The step {self.name} was begun {self.losses} times, and the last worker {fate}. "
                "Look at the workers' logs and free memory, and run again."
            )
        if counts:
            print(f"The worker with {self.name} {fate}. Sending it again.", file=sys.stderr)
        self.last_seen, self.was_taken = time.monotonic(), False
        self.send()
