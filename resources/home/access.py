"""Who may read a home, and whether this user can write to it."""

import os
from contextlib import suppress
from pathlib import Path

from pragsum.documents.listing import NOT_REPORTS_IN_A_HOME
from pragsum.errors import UnavailableError
from pragsum.settings import SETTINGS_FILE
from resources.home.layout import Home

_PRIVATE_UMASK = 0o077


def make_private(home: Home) -> None:
    """Makes a new home's folder and its `.state`.

    A folder that has other uses too, such as `~`, keeps its own mode.
    """
    home.root.mkdir(mode=0o700, parents=True, exist_ok=True)
    os.umask(_PRIVATE_UMASK)
    others = {path.name for path in home.root.glob("[!.]*")} - NOT_REPORTS_IN_A_HOME
    # One that belongs to another user is theirs to close.
    with suppress(PermissionError):
        # Never for one that its owner has made read-only.
        if others <= {"inbox", "lost+found"} and os.access(home.root, os.W_OK):
            home.root.chmod(0o700)
    with suppress(PermissionError, FileNotFoundError):
        if not (settings := home.root / SETTINGS_FILE).is_symlink():
            settings.chmod(settings.stat().st_mode & 0o700)
    home.state.mkdir(exist_ok=True)
    home.state.chmod(0o700)
    _private_marker(home).touch()


def keep_private(home: Home) -> None:
    """For all that this process, or any that it starts, writes from now on.

    A home of an earlier release stays as it is, as analysts may rely on reading it.
    """
    if _private_marker(home).exists():
        os.umask(_PRIVATE_UMASK)


def require_writable(home: Home, *folders: Path) -> None:
    for folder in folders:
        if folder.exists() and not os.access(folder, os.W_OK):
            raise UnavailableError(
                f"{folder} is read-only for this user, and pragsum needs to write there. Run it as "
                f"the owner of {home.root}, or make that writable. `pragsum sql` only reads."
            )


def _private_marker(home: Home) -> Path:
    return home.state / "private"
