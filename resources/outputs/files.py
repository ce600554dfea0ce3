"""Writes and deletes such files. What pragsum didn't write is set aside, and is never lost."""

import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from pragsum.runtime.atomic import make_shared_folder, set_aside, write_text
from resources.postgres.database import Database
from resources.store import written_files
from resources.support.hashing import hash_value

# An editor may leave a byte order mark and a line end in a file that was emptied.
_LONGEST_BLANK_BYTES = 16


def write_output(database: Database, target: Path, text: str) -> Path | None:
    """Gives the new path of a user's file that was in the way. It commits."""
    # Before the file, so that a run that is killed in between leaves none that is unknown.
    written_files.add(database, hash_value(text))
    database.commit()
    make_shared_folder(target.parent)
    kept = set_aside(target) if is_users(database, target) else None
    write_text(target, text, shared=True)
    return kept


def delete_output(database: Database, target: Path) -> Path | None:
    """Gives its new path instead, if it is a user's."""
    if is_users(database, target):
        return set_aside(target)
    if target.is_file():
        target.unlink()
    return None


def is_users(database: Database, path: Path) -> bool:
    """Whether there is a link, or a file that holds anything but a text that pragsum wrote."""
    if os.path.islink(path):  # noqa: PTH114 - unlike `Path.is_symlink`, it never raises.
        return True
    if is_lost(path) or path.is_dir():
        return False
    try:
        text = path.read_bytes().decode()
    except (PermissionError, UnicodeDecodeError):
        return True
    return not written_files.has(database, hash_value(text))


def is_lost(path: Path) -> bool:
    """Whether the file was deleted or emptied."""
    try:
        if path.stat().st_size > _LONGEST_BLANK_BYTES:
            return False
        return not path.read_bytes().decode("utf-8-sig", "replace").strip()
    except (FileNotFoundError, NotADirectoryError):
        return True
    except OSError:
        return False


def long_files(folder: Path, prefix: str = "") -> Iterator[str]:
    """The path under the folder of each file that is too long to be blank."""
    with suppress(OSError), os.scandir(folder) as entries:
        for entry in entries:
            if entry.is_dir(follow_symlinks=False):
                yield from long_files(Path(entry), f"{prefix}{entry.name}/")
            elif entry.stat().st_size > _LONGEST_BLANK_BYTES:
                yield prefix + entry.name


def describe_kept(target: Path, kept: Path) -> str:
    return f"{target} was yours, or had your edits. It is kept as {kept}."
