"""What the processes of a run, of Postgres and of Dagster's services have in common."""

import ctypes
import gc
import os
import signal
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil

from pragsum.errors import UnavailableError
from pragsum.runtime.hashing import hash_bytes

_PR_SET_PDEATHSIG = 1
_prctl = ctypes.CDLL(None).prctl


def socket_path(owner: Path) -> Path:
    """A place for a socket, whose path may be only about 100 bytes long. A home's may be longer."""
    folder = Path(f"/tmp/pragsum-{os.geteuid()}")
    folder.mkdir(mode=0o700, exist_ok=True)
    found = folder.lstat()
    if folder.is_symlink() or found.st_uid != os.geteuid() or found.st_mode & 0o077:
        raise UnavailableError(f"{folder} is open to other users. Remove it, and run again.")
    return folder / hash_bytes(bytes(owner))


@contextmanager
def lasting_objects() -> Iterator[None]:
    """For large imports, among whose objects the garbage collector would find nothing."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()


def die_with_parent() -> None:
    """Has the kernel kill this process when the one that forked it dies."""
    _prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)


def wait_until_gone(processes: Sequence[psutil.Process], seconds: float) -> None:
    """Or until the time is up. A zombie counts as gone."""
    deadline = time.monotonic() + seconds
    while any(map(is_alive, processes)) and time.monotonic() < deadline:
        time.sleep(0.01)


def is_alive(process: psutil.Process) -> bool:
    with suppress(psutil.NoSuchProcess):
        return process.status() != psutil.STATUS_ZOMBIE
    return False
