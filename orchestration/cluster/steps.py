"""Sends a run's steps to the workers, and again where a worker dies with one.

Left to itself, Dagster's executor would wait for such a step for ever.
"""

import sys
import time
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Any
from uuid import uuid4

from celery import Celery, Task, states

from orchestration.cluster.queue import QUEUE
from pragsum.errors import UnavailableError
from resources.dagster_internals.celery_executor import step_key_of
from resources.planning.pipeline import Pipeline
from resources.store import locks

# Longer than a worker takes from a step's message to its lock, or from its lock to its result.
_LOST_AFTER_SECONDS = 5
_LOOK_SECONDS = 1
_MOST_LOSSES = 3
_QUIET_SECONDS = 10
# A step of low priority waits so many polls, as those that another's end unblocks come a poll late.
_POLLS_TO_WAIT = 2


@dataclass
class Dispatcher:
    """A worker that has a step in hand holds a lock named by the step's id."""

    pipeline: Pipeline
    run_id: str
    app: Celery
    priority_of: Callable[[str], int]
    step_ids: list[str] = field(default_factory=list)
    # The number of steps at each priority.
    unfinished: Counter[int] = field(default_factory=Counter)
    last_work: float = field(default_factory=time.monotonic)
    has_warned: bool = False

    def task_class(self) -> type:
        dispatcher = self

        class Dispatched(Task):  # type: ignore[misc]
            def apply_async(self, args: Any, kwargs: Any, **options: Any) -> "_Step":
                name = step_key_of(kwargs)
                options |= {"priority": 0, "headers": {"run_id": dispatcher.run_id}}
                return dispatcher.add(name, partial(super().apply_async, args, kwargs, **options))

        return Dispatched

    def add(self, name: str, send: Callable[..., object]) -> "_Step":
        step_id, priority = str(uuid4()), self.priority_of(name)
        self.step_ids.append(step_id)
        self.unfinished[priority] += 1
        step = _Step(self, step_id, name, priority, partial(send, task_id=step_id))
        if priority >= 0:
            step.send()
        return step

    def is_held(self, lock: str) -> bool:
        held = locks.is_held(self.pipeline.database, lock)
        self.pipeline.database.commit()
        return held

    def queue_is_empty(self) -> bool:
        prefix = self.app.conf.broker_transport_options["global_keyprefix"]
        return not self.app.backend.client.llen(prefix + QUEUE)

    def check_for_workers(self) -> None:
        if time.monotonic() - self.last_work > _LOOK_SECONDS and self.is_held(locks.STEPS):
            self.last_work = time.monotonic()
        waited = time.monotonic() - self.last_work
        how = f"`pragsum worker --home {self.pipeline.home.root}`"
        if waited > (limit := self.pipeline.settings.cluster.wait_seconds):
            raise UnavailableError(
                f"No worker has taken a step for {limit} s (cluster.wait_seconds). Start {how} "
                "on a machine that has this folder at this path, and run again."
            )
        if waited > _QUIET_SECONDS and not self.has_warned:
            print(f"Waiting for a worker. {how} starts one.", file=sys.stderr)
            self.has_warned = True

    def forget_results(self) -> None:
        """Frees their space in Redis. Those of a run that dies expire in a day."""
        for step_id in self.step_ids:
            self.app.backend.forget(step_id)


@dataclass
class _Step:
    """Stands in for Celery's result. Sending a step twice is harmless: one worker takes it."""

    dispatcher: Dispatcher
    step_id: str
    name: str
    priority: int
    publish: Callable[[], object]
    polls_to_wait: int = _POLLS_TO_WAIT
    last_seen: float = 0.0
    was_taken: bool = False
    is_revoked: bool = False
    losses: int = 0
    events: list[str] = field(default_factory=list)

    def send(self) -> None:
        self.polls_to_wait, self.last_seen, self.was_taken = 0, time.monotonic(), False
        self.publish()

    def ready(self) -> bool:
        if self.is_revoked:
            # The workers end the run's steps when they find it gone.
            raise KeyboardInterrupt
        if self.polls_to_wait:
            self._wait_for_higher_priorities()
            return False
        dispatcher = self.dispatcher
        result = dispatcher.app.backend.get_task_meta(self.step_id, cache=False)
        if result["status"] == states.SUCCESS:
            self.events, dispatcher.last_work = result["result"], time.monotonic()
            dispatcher.unfinished[self.priority] -= 1
            return True
        if result["status"] == states.FAILURE:
            dispatcher.app.backend.forget(self.step_id)
            self._send_again(f"failed ({result['result']})")
        elif time.monotonic() - self.last_seen > _LOOK_SECONDS:
            self._resend_if_lost()
        dispatcher.check_for_workers()
        return False

    def get(self) -> list[str]:
        return self.events

    def revoke(self) -> None:
        self.is_revoked = True

    def _wait_for_higher_priorities(self) -> None:
        """As on one machine, no summary waits for an index, and the warehouse comes last."""
        if any(n and rank > self.priority for rank, n in self.dispatcher.unfinished.items()):
            self.polls_to_wait = _POLLS_TO_WAIT
        elif self.polls_to_wait == 1:
            self.send()
        else:
            self.polls_to_wait -= 1

    def _resend_if_lost(self) -> None:
        if self.dispatcher.is_held(self.step_id):
            self.last_seen, self.was_taken = time.monotonic(), True
        elif not self.was_taken and not self.dispatcher.queue_is_empty():
            self.last_seen = time.monotonic()
        elif time.monotonic() - self.last_seen > _LOST_AFTER_SECONDS:
            self._send_again("was lost")

    def _send_again(self, cause: str) -> None:
        self.losses += 1
        if self.losses >= _MOST_LOSSES:
            raise UnavailableError(
                f"The step {self.name} was sent {self.losses} times, and the last worker {cause}. "
                "Look at the workers' logs and free memory, and run again."
            )
        print(f"The worker with {self.name} {cause}. Sending it again.", file=sys.stderr)
        self.send()
