"""Copies a model's files."""

import shutil
from collections.abc import Iterable
from pathlib import Path


def copy_parts(source: Path, destination: Path, parts: Iterable[str] = (".",)) -> None:
    """Copies file by file, so that the copies don't inherit read-only permissions."""
    for part in parts:
        for file in (source / part, *(source / part).rglob("*")):
            if not file.is_dir():
                target = destination / file.relative_to(source)
                target.parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(file, target)
