"""Whether `pragsum serve` was started in a home, and whether its daemon still works."""

import fcntl
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Literal

from pragsum.errors import UsageError
from resources.home.layout import Home

DaemonState = Literal["not started", "running", "dead"]

# Dagster's daemon gives a sign of life every 30 seconds.
SILENCE_LIMIT_SECONDS = 180


def daemon_state(home: Home) -> DaemonState:
    """One that was stopped on purpose, by Ctrl-C or a service manager, is "not started" again."""
    try:
        silence = time.time() - _marker(home).stat().st_mtime
    except FileNotFoundError:
        return "not started"
    return "running" if _is_serve_running(home) and silence < SILENCE_LIMIT_SECONDS else "dead"


def forget_dead_daemon(home: Home) -> None:
    if not _is_serve_running(home):
        _marker(home).unlink(missing_ok=True)


@contextmanager
def as_daemon(home: Home) -> Iterator[Callable[[], None]]:
    """Gives a function that records a heartbeat. After an error or a kill, the state is "dead"."""
    if _is_serve_running(home):
        raise UsageError(f"`pragsum serve` is already running in {home.root}. One is enough.")
    with _lock(home).open("a+") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        _marker(home).touch()
        yield _marker(home).touch
        _marker(home).unlink(missing_ok=True)


def _is_serve_running(home: Home) -> bool:
    try:
        with _lock(home).open() as lock:
            fcntl.flock(lock, fcntl.LOCK_SH | fcntl.LOCK_NB)
    except FileNotFoundError:
        return False
    except BlockingIOError:
        return True
    return False


def _marker(home: Home) -> Path:
    return home.state / "daemon.alive"


def _lock(home: Home) -> Path:
    return home.state / "daemon.lock"
