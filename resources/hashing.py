"""The short hashes that name content, models and results."""

import hashlib
import json
from collections.abc import Iterable
from pathlib import Path


def hash_bytes(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:32]


def hash_value(value: object) -> str:
    return hash_bytes(json.dumps(value, sort_keys=True).encode())


def hash_files(paths: Iterable[Path]) -> str:
    return hash_value([hash_bytes(file.read_bytes()) for file in files_under(paths)])


def files_under(paths: Iterable[Path]) -> list[Path]:
    """The files among the paths, and those under any folder among them, in a fixed order."""
    return [file for path in paths for file in (path, *sorted(path.rglob("*"))) if file.is_file()]
