"""What the home's Postgres and Dagster's services both need: a socket, and a wait for their end."""

import os
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import psutil

from pragsum.errors import UnavailableError
from resources.support.hashing import hash_bytes


def socket_path(owner: Path) -> Path:
    """A place for a socket, whose path may be only about 100 bytes long. A home's may be longer."""
    folder = Path(f"/tmp/pragsum-{os.geteuid()}")
    folder.mkdir(mode=0o700, exist_ok=True)
    found = folder.lstat()
    if folder.is_symlink() or found.st_uid != os.geteuid() or found.st_mode & 0o077:
        raise UnavailableError(f"{folder} is open to other users. Remove it, and run again.")
    return folder / hash_bytes(bytes(owner))


def wait_until_gone(processes: Sequence[psutil.Process], seconds: float) -> None:
    """Or until the time is up. A zombie counts as gone."""
    deadline = time.monotonic() + seconds
    while any(map(is_alive, processes)) and time.monotonic() < deadline:
        time.sleep(0.01)


def is_alive(process: psutil.Process) -> bool:
    with suppress(psutil.NoSuchProcess):
        return process.status() != psutil.STATUS_ZOMBIE
    return False
