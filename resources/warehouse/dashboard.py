"""Where a home's dashboard goes, and its page for each report."""

from pathlib import Path

from tqdm import tqdm

from pragsum.analysis.dashboard.pages import pack_page
from pragsum.errors import PragsumError, UsageError
from pragsum.runtime.paths import expand_user
from pragsum.runtime.workers import map_isolated
from pragsum.settings import Settings
from resources.home.layout import Home
from resources.intake.folders import LocalFolder, folder_at
from resources.postgres.database import Database
from resources.store import dashboard as store

FILE_NAME = "dashboard.html"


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
