"""The file that was published before the last, which becomes the next draft.

It differs from the last in a few blocks, so a publication writes only those and not a whole copy.
"""

import fcntl
import os
from contextlib import suppress
from pathlib import Path

from resources.home.layout import Home

# DuckDB's own blocks have this size.
_BLOCK_BYTES = 2**18


def spare_file(home: Home) -> Path:
    return home.warehouse / ".spare"


def copy_published(home: Home, draft: Path) -> None:
    """Leaves the published file's bytes at `draft`, whatever the spare file holds."""
    with suppress(FileNotFoundError):
        spare_file(home).rename(draft)
        if not _is_ours_alone(draft) or _access(draft) != _access(home.metrics):
            draft.unlink()
    if not draft.exists():
        draft.touch()
    with home.metrics.open("rb") as published, draft.open("r+b") as copy:
        while block := published.read(_BLOCK_BYTES):
            start = published.tell() - len(block)
            if os.pread(copy.fileno(), len(block), start) != block:
                copy.seek(start)
                copy.write(block)
        if copy.seek(0, os.SEEK_END) > published.tell():
            copy.truncate(published.tell())


def _access(file: Path) -> tuple[int, int]:
    """A spare must not bring back permissions that were taken away since."""
    status = file.stat()
    return status.st_mode, status.st_gid


def _is_ours_alone(file: Path) -> bool:
    """An analyst may still be reading it, and a backup may have linked to it."""
    try:
        with file.open("r+b") as opened:
            # Linux grants this lease only if nothing else has the file open. It ends with `opened`.
            fcntl.fcntl(opened, fcntl.F_SETLEASE, fcntl.F_WRLCK)
            return os.fstat(opened.fileno()).st_nlink == 1
    except OSError:
        return False
