"""Where a home's dashboard goes, and its page for each report."""

from pathlib import Path

from tqdm import tqdm

from pragsum.analysis.dashboard.pages import pack_page
from pragsum.documents.signatures import read_head
from pragsum.errors import PragsumError, UsageError
from pragsum.runtime.paths import expand_user
from pragsum.runtime.workers import map_isolated
from pragsum.settings import Settings
from resources.home.folders import LocalFolder, folder_at
from resources.home.layout import Home
from resources.outputs.files import is_users, write_output
from resources.postgres.database import Database
from resources.store import dashboard as store

FILE_NAME = "dashboard.html"
_MARK = b'<meta name="generator" content="pragsum dashboard'
# Those of 0.1 are not in the record, so they can be known by this alone.
_FIRST_MARK = _MARK + b'">'


def dashboard_file(given: str | None, home: Home, settings: Settings) -> Path:
    target = expand_user(given or home.root).resolve()
    if target.is_dir():
        target /= FILE_NAME
    if target.suffix.lower() not in (".html", ".htm"):
        raise UsageError(f"--output should be a folder, or end in .html, and {given} does not.")
    for name, place in settings.folders:
        folder = folder_at(home, place)
        is_within = isinstance(folder, LocalFolder) and target.is_relative_to(folder.path)
        # A home may lie in its own reports folder, and is not read.
        if is_within and target.parent != home.root:
            raise UsageError(
                f"{target} is in the {name} folder, where a run would take it for one of your "
                "files. Name another place with --output."
            )
    return target


def write_dashboard(database: Database, target: Path, text: str) -> Path | None:
    """Gives the new path of a user's file that was in the way."""
    if _FIRST_MARK in read_head(target):
        target.unlink()
    return write_output(database, target, text)


def delete_dashboards(database: Database, home: Home) -> list[Path]:
    """Any in the home, but for those that a user has edited, which it gives."""
    edited = []
    for path in list(home.root.rglob("*.htm*")):
        if _MARK not in (head := read_head(path)) or path.is_symlink():
            continue
        if _FIRST_MARK not in head and is_users(database, path):
            edited.append(path)
        else:
            path.unlink()
    return edited


def update_pages(database: Database) -> dict[str, PragsumError]:
    """Gives the fault of each report that failed."""
    stale, faults = store.stale_pages(database), {}
    made = map_isolated(pack_page, (store.texts(database, report_id) for report_id in stale))
    progress = tqdm(stale, "placing sentences", disable=None if stale else True, leave=False)
    for report_id, (_, page) in zip(progress, made, strict=True):
        if isinstance(page, PragsumError):
            faults[report_id] = page
        else:
            store.save_page(database, report_id, stale[report_id], page)
            database.commit()
    return faults
