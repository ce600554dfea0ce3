"""Writes that a reader, or a run that follows a crash, sees whole or not at all."""

import os
import re
import secrets
import shutil
import stat
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path

_DRAFT = re.compile(r"\.draft-[0-9a-f]{12}")
# File systems allow 255 bytes a name.
_LONGEST_KEPT_STEM = 230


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


def write_text(target: Path, text: str, *, mode: int | None = None, shared: bool = False) -> None:
    with replacing(target) as draft, draft.open("w", encoding="utf-8") as file:
        if mode is not None:
            draft.chmod(mode)
        if shared:
            share_with_group(draft)
        file.write(text)
        file.flush()
        os.fsync(file.fileno())


def share_with_group(path: Path) -> None:
    """In a setgid folder that its group may read, lets the group read this path too."""
    folder_mode = path.parent.stat().st_mode
    if folder_mode & stat.S_ISGID:
        reading = stat.S_IRGRP | stat.S_IXGRP if path.is_dir() else stat.S_IRGRP
        path.chmod(path.stat().st_mode | folder_mode & reading)


def make_shared_folder(folder: Path) -> None:
    if not folder.is_dir():
        make_shared_folder(folder.parent)
        folder.mkdir(exist_ok=True)
        share_with_group(folder)


def set_aside(path: Path) -> Path:
    """Renames `a.md` to `a.kept.md`, or to `a.kept-2.md` where that is taken."""
    names = (_kept_name(path, f"-{number}" if number > 1 else "") for number in count(1))
    return path.rename(next(name for name in names if not os.path.lexists(name)))


def set_aside_earlier(path: Path) -> list[Path]:
    before, _, after = _kept_name(path, "*").name.rpartition("*")
    pattern = re.compile(rf"{re.escape(before)}(-\d+)?{re.escape(after)}")
    return sorted(file for file in path.parent.glob("*.kept*") if pattern.fullmatch(file.name))


def _kept_name(path: Path, number: str) -> Path:
    stem = os.fsencode(path.stem)[:_LONGEST_KEPT_STEM].decode(errors="ignore")
    return path.with_name(f"{stem}.kept{number}{path.suffix}")


def remove_drafts(folder: Path, *, at_any_depth: bool = True) -> None:
    """Deletes the temporary files that a killed writer left."""
    for path in list(folder.glob("**/.draft-*" if at_any_depth else ".draft-*")):
        if _DRAFT.fullmatch(path.name):
            remove(path)


def remove(path: Path) -> None:
    if path.is_dir() and not path.is_symlink():
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)
