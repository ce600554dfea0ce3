"""Makes a home, and saves the folders that a run is given in its settings."""

import secrets
from pathlib import Path

from filelock import FileLock

from pragsum.errors import UsageError
from pragsum.runtime.atomic import write_text
from pragsum.runtime.paths import expand_user
from pragsum.settings import (
    SETTINGS_FILE,
    Settings,
    read_settings_text,
    settings_template,
)
from pragsum.settings.repeated_tables import join_tables
from resources.home.access import keep_private, make_private, require_writable
from resources.home.folders import Folder, LocalFolder, check_protocol, folder_at, is_url
from resources.home.layout import Home
from resources.home.lost_record import refuse_if_used_before
from resources.home.settings import checked_settings


def prepare_home(
    home: Home, *, reports: str | Path | None = None, references: str | Path | None = None
) -> Settings:
    """Makes whatever the home lacks, and remembers the folders that are given."""
    folders = given_folders(reports, references)
    create_home(home)
    require_writable(home, home.state)
    with FileLock(home.state / "setup.lock"):
        if not (home.root / SETTINGS_FILE).exists():
            write_text(home.root / SETTINGS_FILE, settings_template())
        settings = checked_settings(home)
        if with_folders(home, settings, folders) == settings:
            return settings
        _remember(home, folders)
        return checked_settings(home)


def given_folders(reports: str | Path | None, references: str | Path | None) -> dict[str, str]:
    """Those that were named on the command line, as the settings would hold them."""
    given = {"reports": reports, "references": references}
    return {key: _location(key, str(named)) for key, named in given.items() if named}


def with_folders(home: Home, settings: Settings, folders: dict[str, str]) -> Settings:
    """The settings with these folders in place of their own. Nothing is saved."""
    wanted = settings.folders.model_copy(update=folders)
    _check_folders(home, folder_at(home, wanted.reports), folder_at(home, wanted.references))
    return settings.model_copy(update={"folders": wanted})


def create_home(home: Home) -> None:
    """Only the first call makes folders. One that goes missing later is reported as a fault."""
    if _has_id(home):
        keep_private(home)
        return
    try:
        make_private(home)
        for name in ("inbox", "references", home.briefs.name, home.summaries.name):
            (home.root / name).mkdir(exist_ok=True)
    except OSError as error:
        raise UsageError(
            f"A home can't be made at {home.root}: {error.strerror}. Name another with --home."
        ) from None
    with FileLock(home.state / "setup.lock"):
        if not (home.state / "id").exists():
            write_text(home.state / "id", secrets.token_hex(6))


def existing_home(given: Path | None) -> Home:
    """For a command that only makes sense in a home, so that a typing error makes no new one."""
    home = Home.find(given)
    home_id(home)
    return home


def home_id(home: Home) -> str:
    if not _has_id(home):
        raise UsageError(
            f"There is no home at {home.root}. Name one with --home, or make it with `pragsum run`."
        )
    return (home.state / "id").read_text("ascii").strip()


def _has_id(home: Home) -> bool:
    if (home.state / "id").exists():
        return True
    refuse_if_used_before(
        home,
        "its folder .state is gone or incomplete",
        "put .state back from a backup. If the record is in your own Postgres, in the schema "
        "pragsum_ID, it is enough to write that ID into .state/id, as the runbook shows",
    )
    return False


def _location(key: str, named: str) -> str:
    if is_url(named):
        check_protocol(named)
        return named
    folder = expand_user(named.removeprefix("file://")).absolute()
    if not folder.is_dir():
        raise UsageError(f"--{key} should be a folder, and {named} is not one.")
    return str(folder)


def _check_folders(home: Home, reports: Folder, references: Folder) -> None:
    if reports == references:
        raise UsageError(f"Reports and references can't share {reports}: give each its own folder.")
    outputs = (home.briefs.resolve(), home.summaries.resolve())
    for folder in (each.path for each in (reports, references) if isinstance(each, LocalFolder)):
        if folder == home.root or any(map(folder.is_relative_to, outputs)):
            raise UsageError(
                f"pragsum writes its results to {folder}, so it can't read from there too. "
                "Name another folder, or another home with --home."
            )


def _remember(home: Home, folders: dict[str, str]) -> None:
    import tomlkit

    path = (home.root / SETTINGS_FILE).resolve()
    document = tomlkit.parse(join_tables(read_settings_text(home.root)))
    document.setdefault("folders", {}).update(folders)
    # It may hold a password, and have been closed to others for that.
    has_password = any(is_url(named) and "@" in named for named in folders.values())
    write_text(path, tomlkit.dumps(document), mode=0o600 if has_password else path.stat().st_mode)
