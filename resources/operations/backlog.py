"""The reports that a reader can't open yet: those that failed, and those still on their way."""

from collections.abc import Collection
from dataclasses import dataclass

from pragsum.documents.listing import list_folder
from pragsum.settings import Settings
from resources.home.folders import LocalFolder, folder_at
from resources.home.layout import Home
from resources.intake.report_lookup import as_recorded
from resources.postgres.database import Database
from resources.store import reader_views


@dataclass(frozen=True)
class Backlog:
    folder: str
    # Each file with its cause.
    failed: list[tuple[str, str]]
    pending: list[str]


def backlog_of(
    home: Home, settings: Settings, database: Database, published: Collection[str]
) -> Backlog:
    """It changes nothing. A remote folder is slow to list, so its files show once they are read."""
    folders = {name: folder_at(home, location) for name, location in settings.folders}
    failed = dict(reader_views.failed_files(database))
    pending = {
        path
        for report_id, path in reader_views.read_reports(database)
        if report_id not in published
    }
    if isinstance(folder := folders["reports"], LocalFolder):
        local = [each.path for each in folders.values() if isinstance(each, LocalFolder)]
        listing = list_folder(folder.path, (home.root, home.summaries, *local))
        pending |= set(map(as_recorded, listing.readable)) - reader_views.filed_paths(database)
        failed |= {as_recorded(name) or str(folder): why for name, why in listing.closed.items()}
    return Backlog(str(folder), sorted(failed.items()), sorted(pending - failed.keys()))
