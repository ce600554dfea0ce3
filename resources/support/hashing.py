"""The short hashes that name content, models and results."""

import json
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path

from pragsum.runtime.hashing import hash_bytes


def hash_value(value: object) -> str:
    return hash_bytes(json.dumps(value, sort_keys=True).encode())


def hash_files(paths: Iterable[Path]) -> str:
    """A file is read again only once it has changed, as each look of the sensor asks."""
    states = [(file, file.stat()) for file in files_under(paths)]
    return hash_value(
        [_hash_file(file, s.st_ino, s.st_size, s.st_mtime_ns, s.st_ctime_ns) for file, s in states]
    )


@lru_cache(maxsize=1024)
def _hash_file(file: Path, *_state: int) -> str:
    return hash_bytes(file.read_bytes())


def files_under(paths: Iterable[Path]) -> list[Path]:
    """The files among the paths, and those under any folder among them, in a fixed order."""
    return [file for path in paths for file in (path, *sorted(path.rglob("*"))) if file.is_file()]
