"""Compares a folder with the record. It opens only files whose size or times have changed."""

import os
import unicodedata
from dataclasses import dataclass, field
from pathlib import Path

from pragsum.documents.listing import list_folder
from pragsum.documents.reading import load_bytes
from pragsum.errors import UnreadableError
from pragsum.settings import Settings
from resources.database import Database
from resources.hashing import hash_bytes
from resources.home import Home
from resources.store import files
from resources.tasks.intake import READER_VERSION
from resources.tasks.task import Task


@dataclass(frozen=True)
class FileToRead:
    # Under the folder, as the record has it.
    path: str
    location: Path
    fingerprint: str
    reason: str


@dataclass
class Survey:
    root: Path
    to_read: list[FileToRead] = field(default_factory=list)
    vanished: list[str] = field(default_factory=list)
    returned: list[str] = field(default_factory=list)
    other_formats: list[str] = field(default_factory=list)
    closed: dict[str, str] = field(default_factory=dict)
    present: int = 0
    ever_had_files: bool = False

    @property
    def has_changes(self) -> bool:
        return bool(self.to_read or self.vanished or self.returned)


def survey_folder(home: Home, settings: Settings, database: Database, task: Task) -> Survey:
    folder = str(task.folder)
    roots = {name: home.resolve(path) for name, path in settings.folders}
    survey = Survey(roots[folder])
    known = files.known(database, folder)
    listing = list_folder(
        survey.root, leave_out=(home.root, home.summaries, *roots.values()), endings=task.suffixes
    )
    survey.other_formats = list(map(_as_text, listing.other_formats))
    survey.closed = {_as_text(name): cause for name, cause in listing.closed.items()}
    if not known and folder not in ("reports", "references") and not survey.root.exists():
        survey.closed = {}
    found = {_as_text(name): name for name in listing.readable}
    for path, name in found.items():
        fingerprint, before = _fingerprint(f"{survey.root}/{name}"), known.get(path)
        if before is None:
            reason = "new file"
        elif before.reader_version != READER_VERSION:
            reason = "the readers' code changed"
        elif before.fingerprint is None:
            reason = "could not be read last time"
        elif before.fingerprint != fingerprint and not _holds(survey.root / name, before.file_hash):
            reason = "file changed"
        else:
            if before.fingerprint != fingerprint:
                files.refresh_fingerprint(database, folder, path, fingerprint)
            if before.missing:
                survey.returned.append(path)
            continue
        survey.to_read.append(FileToRead(path, survey.root / name, fingerprint, reason))
    survey.vanished = [path for path, row in known.items() if path not in found and not row.missing]
    survey.present, survey.ever_had_files = len(found), bool(found or known)
    database.commit()
    return survey


def _as_text(name: str) -> str:
    """A file's name may be in no encoding at all, and a Mac spells accents its own way."""
    return unicodedata.normalize("NFC", os.fsencode(name).decode("utf-8", "backslashreplace"))


def _fingerprint(location: str) -> str:
    try:
        status = os.stat(location)  # noqa: PTH116 - a Path for each of thousands of files is slow.
    except OSError as error:
        return f"error {error.errno}"
    # The change time shows a file that was copied in with its old date.
    return f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}"


def _holds(location: Path, file_hash: str | None) -> bool:
    try:
        return hash_bytes(load_bytes(location)) == file_hash
    except UnreadableError:
        return False
