"""A report's own file, found from the record alone."""

from pragsum.errors import PragsumError
from pragsum.runtime.hashing import hash_bytes
from pragsum.settings import Settings
from resources.home.folders import LocalFolder, folder_at
from resources.home.layout import Home
from resources.intake.report_lookup import as_recorded
from resources.store.reports import Report


def load_original(home: Home, settings: Settings, report: Report) -> bytes | None:
    """None where it is gone, or is no longer the file that was read."""
    folder = folder_at(home, settings.folders.reports)
    for name in (
        _spellings(folder, report.path) if isinstance(folder, LocalFolder) else [report.path]
    ):
        try:
            fingerprint = folder.fingerprint(name) if isinstance(folder, LocalFolder) else ""
            data = folder.load(name, fingerprint)
        except PragsumError:
            continue
        if data is not None and hash_bytes(data) == report.held_hash:
            return data
    return None


def _spellings(folder: LocalFolder, path: str) -> list[str]:
    """The disk may encode a name's accents in another way than the record does."""
    if (folder.path / path).exists() or (path.isascii() and "\\" not in path):
        return [path]
    names = (str(file.relative_to(folder.path)) for file in folder.path.rglob("*"))
    return [name for name in names if as_recorded(name) == path]
