"""The work on a lone report, for which starting up would take longer than the work itself."""

import pickle
import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from typing import Any, TypeVar

from threadpoolctl import ThreadpoolController

from pragsum.errors import PragsumError
from pragsum.runtime.workers import (
    map_here,
    map_isolated,
)

Item = TypeVar("Item")
Result = TypeVar("Result")

# An item that is larger, or takes longer, goes to a worker, whose time and memory are watched.
_LARGEST_BYTES = 4_000_000
_LONGEST_CPU_SECONDS = 20.0


class _Overrun(BaseException):
    """Not an `Exception`, which the work itself may catch."""


def map_lone(
    function: Callable[[Item], Result], item: Item
) -> Iterator[tuple[Item, Result | PragsumError]]:
    """Gives what `map_isolated` would for this one item, but in this process where that is safe.

    A worker for each asset would compile the same patterns and look up the same words each time.
    """
    # Only the main thread can be interrupted by a timer.
    is_main = threading.current_thread() is threading.main_thread()
    if is_main and len(pickle.dumps(item)) <= _LARGEST_BYTES:
        with suppress(_Overrun), _thread_pools().limit(limits=1, user_api="blas"), _cpu_limit():
            return iter(list(map_here(function, [item])))
    return map_isolated(function, [item])


@contextmanager
def _cpu_limit() -> Iterator[None]:
    def stop(*_: object) -> None:
        raise _Overrun

    before = signal.signal(signal.SIGVTALRM, stop)
    signal.setitimer(signal.ITIMER_VIRTUAL, _LONGEST_CPU_SECONDS)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, before)


@cache
def _thread_pools() -> Any:
    """A worker has one thread for matrices, and the last bits of a sum may depend on that."""
    import numpy  # noqa: F401 - the controller finds only the libraries that are loaded.

    return ThreadpoolController()
