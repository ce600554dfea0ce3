"""Runs `pragsum` as a user does, and measures its time and the memory of all its processes."""

import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

import psutil

PRAGSUM = str(Path(sys.executable).with_name("pragsum"))
_TIMED = """
import sys, timeit, pragsum
given = sys.argv[1:]
print(min(timeit.repeat(lambda: {statement}, "gc.enable()", number=1, repeat={rounds})))
"""


@dataclass(frozen=True)
class Measured:
    seconds: float
    output: str
    # The time of each sample, and the proportional set size then, in bytes.
    memory: list[tuple[float, int]]

    def peak_mb(self, start: float = 0.0, end: float = float("inf")) -> float:
        return max((size for at, size in self.memory if start <= at <= end), default=0) / 1e6


def seconds_of(work: Callable[[], object], clock: Callable[[], float] = time.process_time) -> float:
    started = clock()
    work()
    return clock() - started


def measure(*arguments: object, home: Path | None = None, best_of: int = 1) -> Measured:
    """With `home`, its Postgres's memory counts too. Watching takes time, so one run has it."""
    command = [PRAGSUM, *map(str, arguments)]
    watched = _measure(command, home)
    others = [_measure(command, home, is_watched=False).seconds for _ in range(best_of - 1)]
    return replace(watched, seconds=min([watched.seconds, *others]))


def measure_python(statement: str, *arguments: object, best_of: int = 1) -> Measured:
    """The statement alone, in a new process that has `pragsum`, and the arguments as `given`."""
    program = _TIMED.format(statement=statement, rounds=best_of)
    done = _measure([sys.executable, "-c", program, *map(str, arguments)], None)
    return replace(done, seconds=float(done.output.split()[-1]))


def _measure(command: list[str], home: Path | None, *, is_watched: bool = True) -> Measured:
    memory: list[tuple[float, int]] = []
    ended = threading.Event()

    def watch() -> None:
        # Ever less often, as each look costs a little time.
        while not ended.wait(min(2.0, 0.05 + (time.perf_counter() - started) / 10)):
            memory.append((time.time(), _memory(process.pid, home)))

    with tempfile.TemporaryFile("w+", encoding="utf-8") as output:
        started = time.perf_counter()
        process = subprocess.Popen(command, stdout=output, stderr=subprocess.DEVNULL)
        if is_watched:
            threading.Thread(target=watch, daemon=True).start()
        status = process.wait()
        seconds = time.perf_counter() - started
        ended.set()
        # 1 says that some input failed, as FNS's empty files do.
        if status not in (0, 1):
            raise subprocess.CalledProcessError(status, command)
        output.seek(0)
        return Measured(seconds, output.read(), memory)


def _memory(pid: int, home: Path | None) -> int:
    roots, total = [pid], 0
    if home:
        with suppress(OSError, IndexError):
            roots.append(int((home / ".state/postgres/postmaster.pid").read_text().split()[0]))
    for root in roots:
        with suppress(psutil.Error):
            for process in (psutil.Process(root), *psutil.Process(root).children(recursive=True)):
                with suppress(psutil.Error):
                    total += process.memory_full_info().pss
    return total
