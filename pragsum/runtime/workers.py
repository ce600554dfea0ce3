"""Runs a function over many inputs on all cores, so that a crash or a hang fails one input alone.

The standard pools break as a whole when a worker dies, and can't end a task that hangs.
"""

import errno
import gc
import mmap
import multiprocessing
import os
import pickle
import signal
import time
import traceback
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence, Sized
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from itertools import islice
from multiprocessing.connection import Connection, wait
from typing import Any, Generic, TypeVar

import psutil
from threadpoolctl import threadpool_limits

from pragsum.errors import PragsumError, UnavailableError, UnreadableError

Item = TypeVar("Item")
Result = TypeVar("Result")

SILENCE_LIMIT_SECONDS = 60.0
MEMORY_LIMIT_BYTES = 3 * 2**30
# What a large input adds to those limits. Plain text takes a tenth of this time and memory.
_SECONDS_A_MEGABYTE = 4.0
_MEMORY_A_BYTE = 60
_WATCH_SECONDS = 0.25
# How far the workers may run ahead of the oldest unfinished input; it bounds the results held.
_LOOKAHEAD = 64
# More cores gain little, as only a part of the work on one input is parallel.
_MOST_CORES_AN_INPUT = 4
_ADVICE = "the file may be damaged, so download or export it again"
_KILLED = "a worker was killed, most likely for want of memory; free some, and run again"
_SHORTAGES = (errno.ENOSPC, errno.EDQUOT, errno.EMFILE, errno.ENOMEM)

# These three are set in a worker.
_supervisor: Connection | None = None
_next_heartbeat = 0.0
_own_cores = 1


def heartbeat() -> None:
    """Tells the supervisor that a slow task still advances. Call it about once a page."""
    if time.monotonic() >= _next_heartbeat:
        _report_alive(0.0)


@contextmanager
def extended_timeout(seconds: float = 3600.0) -> Iterator[None]:
    """Allows a long wait that is no fault of the input, such as a download."""
    _report_alive(seconds)
    try:
        yield
    finally:
        _report_alive(0.0)


def allow_for_size(size: int) -> None:
    """Raises the current task's limits of time and memory, for bytes that it has loaded itself."""
    if _supervisor is not None and size > 1e6:
        _supervisor.send(("size", size))


def _report_alive(excused_seconds: float) -> None:
    global _next_heartbeat
    if _supervisor is not None:
        _supervisor.send(("alive", excused_seconds))
        _next_heartbeat = time.monotonic() + _WATCH_SECONDS


def core_count() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def map_isolated(
    function: Callable[[Item], Result],
    items: Iterable[Item],
    *,
    meanwhile: Iterable[Callable[[], object]] = (),
    silence_limit: float = SILENCE_LIMIT_SECONDS,
    memory_limit: int = MEMORY_LIMIT_BYTES,
) -> Iterator[tuple[Item, Result | PragsumError]]:
    """Yields each item, in order, with its result or the error that it met.

    Workers are forked, so `function` may be a closure, and sees the models already loaded.
    The steps of `meanwhile` are taken here in turn, for as long as a result must be waited for.
    """
    waiting, steps = enumerate(items), iter(meanwhile)
    pool: _Pool[Item] = _Pool(function, len(items) if isinstance(items, Sized) else None)
    finished: dict[int, tuple[Item, Result | PragsumError]] = {}
    started = yielded = 0
    try:
        while True:
            while started - yielded < _LOOKAHEAD and pool.begin_next(waiting):
                started += 1
            if yielded in finished:
                yield finished.pop(yielded)
                yielded += 1
            elif started == yielded:
                return
            else:
                if step := next(steps, None):
                    step()
                patience = 0 if step else _WATCH_SECONDS
                finished.update(pool.collect(patience, silence_limit, memory_limit))
    finally:
        for worker in pool.workers:
            worker.stop()


def map_on_idle_cores(
    function: Callable[[Item], Result], items: Sequence[Item], *, fewest: int
) -> list[Result]:
    """For the parts of one input, where there are fewer inputs than cores. Raises the first error.

    `fewest` is how many parts are worth a process.
    """
    count = min(_own_cores, len(items) // fewest, _MOST_CORES_AN_INPUT)
    if count < 2:
        return list(map(function, items))
    outcomes: dict[int, Any] = {}
    # Shared by the forks, which start late and run unevenly. A race only does a part twice.
    taken = mmap.mmap(-1, len(items))
    taken[:count] = b"\1" * count

    def do_share(place: int) -> dict[int, Result | PragsumError]:
        share = {}
        while place >= 0:
            taken[place] = 1
            share[place] = _attempt(function, items[place])
            place = taken.find(b"\0", place)
        return share

    def do_own_share() -> None:
        outcomes.update(do_share(0))

    for _, share in map_isolated(do_share, range(1, count), meanwhile=[do_own_share]):
        if isinstance(share, PragsumError):
            raise share
        outcomes.update(share)
    in_order = [outcomes[place] for place in range(len(items))]
    if error := next((each for each in in_order if isinstance(each, PragsumError)), None):
        raise error
    return in_order


def map_here(
    function: Callable[[Item], Result], items: Iterable[Item], *, threads: int = 1
) -> Iterator[tuple[Item, Result | PragsumError]]:
    """As `map_isolated`, in this process: for models that can't be forked, such as one on a GPU.

    `threads` is for work that mostly waits, as on a server.
    """
    if threads == 1:
        yield from ((item, _attempt(function, item)) for item in items)
        return
    from concurrent.futures import ThreadPoolExecutor

    pool = ThreadPoolExecutor(threads)
    try:
        started = ((item, pool.submit(_attempt, function, item)) for item in items)
        window = deque(islice(started, 2 * threads))
        while window:
            item, future = window.popleft()
            yield item, future.result()
            window.extend(islice(started, 1))
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


def _attempt(function: Callable[[Item], Result], item: Item) -> Result | PragsumError:
    try:
        return function(item)
    except PragsumError as error:
        return error
    except MemoryError:
        return UnavailableError("the machine ran short of memory; free some, and run again")
    except Exception as error:  # noqa: BLE001 - whatever one input raises, the others go on.
        if isinstance(error, OSError) and error.errno in _SHORTAGES:
            return UnavailableError(
                f"the machine ran short ({error.strerror}); free some, and run again"
            )
        place = traceback.extract_tb(error.__traceback__)[-1]
        return UnreadableError(
            f"it raised an unexpected {type(error).__name__} in {place.name} ({error}); "
            f"{_ADVICE}, or if it opens elsewhere, report this as a fault in pragsum"
        )


@dataclass
class Worker(Generic[Item]):
    pid: int
    pipe: Connection
    memory_at_start: int
    task: tuple[int, Item] | None = None
    silence: float = 0.0
    checked_at: float = 0.0
    input_size: int = 0
    # The workers that it forked. They are watched from here, as it may be busy or dead.
    forks: list[psutil.Process] = field(default_factory=list)

    @classmethod
    def fork(
        cls, function: Callable[[Item], Any], siblings: list["Worker[Item]"]
    ) -> "Worker[Item]":
        ours, theirs = multiprocessing.Pipe()
        # Not multiprocessing.Process, which a caller's own pool of daemons may not start.
        if (pid := os.fork()) == 0:
            try:
                # With no other holder of these ends, a worker ends when its parent does.
                for pipe in filter(None, (ours, _supervisor, *(each.pipe for each in siblings))):
                    pipe.close()
                _serve(function, theirs)
            finally:
                os._exit(0)
        theirs.close()
        if _supervisor is not None:
            _supervisor.send(("forked", pid))
        return cls(pid, ours, psutil.Process(pid).memory_info().rss)

    def begin(self, task: tuple[int, Item], cores: int) -> None:
        self.task, self.silence, self.checked_at = task, 0.0, time.monotonic()
        pickled = pickle.dumps((task[1], cores))
        self.input_size = len(pickled)
        # A worker that died while idle is noticed by `collect`.
        with suppress(BrokenPipeError):
            self.pipe.send_bytes(pickled)

    def collect(self, silence_limit: float, memory_limit: int) -> tuple[int, Item, Any] | None:
        assert self.task is not None
        position, item = self.task
        # A long gap between checks means that we were suspended, so it doesn't count.
        self.silence += min(time.monotonic() - self.checked_at, 4 * _WATCH_SECONDS)
        self.checked_at = time.monotonic()
        try:
            while self.pipe.poll():
                kind, value = self.pipe.recv()
                if kind == "done":
                    self.task, self.forks = None, []
                    return position, item, value
                self._note(kind, value)
            if (limit := self._limit_passed(silence_limit, memory_limit)) is None:
                return None
            fault = f"{limit}, which is the limit; split the file, or export it again"
        except (EOFError, OSError, psutil.NoSuchProcess):
            if self.stop() == -signal.SIGKILL:
                return position, item, UnavailableError(_KILLED)
            fault = f"crashed; {_ADVICE}"
        self.stop()
        return position, item, UnreadableError(f"reading it {fault}")

    def _note(self, kind: str, value: Any) -> None:
        if kind == "forked":
            with suppress(psutil.NoSuchProcess):
                self.forks.append(psutil.Process(value))
        elif kind == "size":
            self.input_size = max(self.input_size, value)
        else:
            self.silence = -value
            heartbeat()  # This process may be a worker too.

    def _limit_passed(self, seconds: float, memory: int) -> str | None:
        seconds += _SECONDS_A_MEGABYTE * self.input_size / 1e6
        memory += _MEMORY_A_BYTE * self.input_size
        if self.silence > seconds:
            return f"made no progress for {seconds:.0f} seconds"
        if self._largest_memory() - self.memory_at_start > memory:
            return f"needed more than {memory / 2**30:.2g} GB of memory"
        return None

    def _largest_memory(self) -> int:
        sizes: list[int] = [psutil.Process(self.pid).memory_info().rss]
        for fork in self.forks:
            with suppress(psutil.NoSuchProcess):
                sizes.append(fork.memory_info().rss)
        return max(sizes)

    def stop(self) -> int | None:
        """Its exit code, or minus the signal that ended it."""
        if self.pipe.closed:
            return None
        self.pipe.close()
        children = list(self.forks)
        with suppress(psutil.NoSuchProcess):
            children += psutil.Process(self.pid).children() if self.task else []
        for child in children:
            with suppress(psutil.NoSuchProcess):
                child.kill()
        # The caller's program may reap its children itself.
        with suppress(ChildProcessError, ProcessLookupError):
            os.kill(self.pid, signal.SIGKILL)
            return os.waitstatus_to_exitcode(os.waitpid(self.pid, 0)[1])
        return None


@dataclass
class _Pool(Generic[Item]):
    function: Callable[[Item], Any]
    # How many tasks there are, where that is known.
    total: int | None
    workers: list[Worker[Item]] = field(default_factory=list)

    def begin_next(self, waiting: Iterator[tuple[int, Item]]) -> bool:
        """False where every core is busy, or no task is left."""
        idle = next((worker for worker in self.workers if worker.task is None), None)
        if (idle is None and len(self.workers) >= core_count()) or not (
            task := next(waiting, None)
        ):
            return False
        if idle is None:
            self.workers.append(idle := Worker.fork(self.function, self.workers))
        # The last tasks share the cores that the others are about to leave.
        idle.begin(task, core_count() // (self.total - task[0]) if self.total else 1)
        return True

    def collect(
        self, patience: float, silence_limit: float, memory_limit: int
    ) -> dict[int, tuple[Item, Any]]:
        """Waits briefly, and returns each finished task's item and outcome by position."""
        busy = [worker for worker in self.workers if worker.task is not None]
        wait([worker.pipe for worker in busy], patience)
        ended = [done for worker in busy if (done := worker.collect(silence_limit, memory_limit))]
        self.workers = [worker for worker in self.workers if not worker.pipe.closed]
        return {position: (item, outcome) for position, item, outcome in ended}


def _serve(function: Callable[[Item], Any], pipe: Connection) -> None:
    global _supervisor, _own_cores
    if _supervisor is None:
        _configure_worker()
    _supervisor = pipe
    while True:
        item, _own_cores = pipe.recv()
        pipe.send(("done", _attempt(function, item)))


def _configure_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    # The collector would copy the parent's pages, and walk a report's many small objects again.
    gc.freeze()
    gc.set_threshold(100_000)
    # There is a worker a core already.
    os.environ["TOKENIZERS_PARALLELISM"] = "false"
    threadpool_limits(1, user_api="blas")
