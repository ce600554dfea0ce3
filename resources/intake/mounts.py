"""Tells a folder that was unmounted from one that was emptied, as both list nothing."""

import os
from contextlib import suppress
from pathlib import Path

from pragsum.runtime.atomic import replacing
from pragsum.runtime.hashing import hash_bytes
from resources.home.folders import LocalFolder
from resources.home.layout import Home


def lost_mount(home: Home, folder: LocalFolder, has_files: bool) -> Path | None:
    """The mount point on which an empty folder lay when it last had files, if that is gone."""
    note = home.state / "mounts" / hash_bytes(bytes(folder.path))
    noted = Path(os.fsdecode(note.read_bytes())) if note.exists() else None
    if not has_files:
        return noted if noted and not os.path.ismount(noted) else None
    mount = next(filter(os.path.ismount, (folder.path, *folder.path.parents)))
    if mount != noted:
        # On a full disk the next look does it.
        with suppress(OSError), replacing(note) as draft:
            draft.write_bytes(bytes(mount))
    return None
