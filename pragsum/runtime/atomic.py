"""Writes that a reader, or a run that follows a crash, sees whole or not at all."""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def replacing(target: Path) -> Iterator[Path]:
    """Gives a path at which to make the file, folder or link that then takes the target's place."""
    target.parent.mkdir(parents=True, exist_ok=True)
    draft = target.with_name(f".draft-{secrets.token_hex(6)}")
    try:
        yield draft
        draft.replace(target)
    finally:
        remove(draft)


def write_text(target: Path, text: str, *, mode: int | None = None) -> None:
    with replacing(target) as draft, draft.open("w", encoding="utf-8") as file:
        if mode is not None:
            draft.chmod(mode)
        file.write(text)
        file.flush()
        os.fsync(file.fileno())


def remove_drafts(folder: Path) -> None:
    """Those that a killed writer left, at any depth."""
    for draft in list(folder.rglob(".draft-*")):
        remove(draft)


def remove(path: Path) -> None:
    if path.is_dir() and not path.is_symlink():
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)
