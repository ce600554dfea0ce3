"""Keeps a worker from one call to the next, as a fork costs more than reading a short file."""

import atexit
import os
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from typing import Any, TypeVar

from pragsum.errors import PragsumError
from pragsum.runtime.workers import Worker, core_count, map_isolated, release_inherited_files

Result = TypeVar("Result")

# A worker holds on to the memory that this process had at the fork.
LIFE_SECONDS = 10.0


@dataclass
class _Shift:
    surroundings: tuple[object, ...]
    spares: list[Worker[Any]] = field(default_factory=list)
    is_over: bool = False

    def end(self) -> None:
        self.is_over = True
        # Whichever thread takes a worker from the list owns it.
        with suppress(IndexError):
            while True:
                self.spares.pop().stop()


_shift = _Shift((), is_over=True)


def call_isolated(
    task: Callable[[], Result], *, meanwhile: Callable[[], object] | None = None
) -> Result | PragsumError:
    """As `map_isolated`, for one task. That is sent to the worker, so it can't be a closure."""
    global _shift
    shift, surroundings = _shift, _surroundings()
    if shift.is_over or shift.surroundings != surroundings:
        shift.end()
        _shift = shift = _Shift(surroundings)
        timer = threading.Timer(LIFE_SECONDS, shift.end)
        timer.daemon = True
        timer.start()
    try:
        [(_, outcome)] = map_isolated(_run, [task], meanwhile=meanwhile, spares=shift.spares)
    finally:
        if shift.is_over:
            shift.end()
    return outcome


def _surroundings() -> tuple[object, ...]:
    """What a worker took over at its fork, and a task may depend on."""
    folder = None
    with suppress(OSError):
        folder = os.stat(os.curdir)[1:3]  # noqa: PTH116 - its inode and device
    return folder, dict(os.environ), os.geteuid(), sys.stderr, core_count()


_release_once = cache(release_inherited_files)


def _run(task: Callable[[], Result]) -> Result:
    _release_once()
    return task()


def _disown() -> None:
    """In a fork of this process, the workers are still the parent's."""
    _shift.is_over = True
    while _shift.spares:
        _shift.spares.pop().pipe.close()


os.register_at_fork(after_in_child=_disown)
atexit.register(lambda: _shift.end())
