"""Paths as users type them, and where caches lie."""

import os
from hashlib import sha256
from pathlib import Path

from pragsum.errors import UsageError

SETTINGS_FILE = "pragsum.toml"


def expand_user(path: str | os.PathLike[str]) -> Path:
    """Expands "~". Unlike `Path.expanduser`, it accepts a folder named "~reports"."""
    return Path(os.path.expanduser(path))  # noqa: PTH111


def named_home(home: str | os.PathLike[str] | None) -> Path | None:
    """The folder of the home that a user names. Its settings, slow to import, are not read."""
    folder = None if home is None else expand_user(home).resolve()
    if folder and not (folder / SETTINGS_FILE).is_file():
        raise UsageError(
            f"{home} is not a home: it has no {SETTINGS_FILE}. `pragsum run` makes one."
        )
    return folder


def locate_model(name: str, home: Path | None) -> str:
    """A model's folder, where a relative path starts at the home; or else its name on the hub."""
    folder = (home or Path()) / expand_user(name)
    return str(folder.resolve()) if name and folder.is_dir() else name


def report_cache(home: Path | None, report_id: str | None = None) -> Path:
    """All that is cached of one report lies in one folder, so that removing the report takes it."""
    if home is None:
        from platformdirs import user_cache_path

        return user_cache_path("pragsum") / "cache"
    name = "shared" if report_id is None else sha256(report_id.encode()).hexdigest()[:32]
    return home / ".state" / "cache" / name
