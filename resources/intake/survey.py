"""Compares a folder with the record. It opens only files whose times or ETag have changed."""

import os
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field

from pragsum.documents.reader_version import READER_VERSION, reader_version
from pragsum.documents.reading import SUFFIXES_WITH_REFERENCES
from pragsum.errors import PragsumError
from pragsum.runtime.hashing import hash_bytes
from pragsum.settings import Settings
from resources.home.folders import Folder, LocalFolder, folder_at
from resources.home.layout import OVERRIDES_FILE, Home
from resources.intake.mounts import lost_mount
from resources.intake.report_lookup import as_recorded
from resources.intake.spellings import names_by_path
from resources.intake.unread_pages import readable_now
from resources.postgres.database import Database
from resources.store import files

TRANSIENT_FAULT = "could not be read last time"
# A file that has not changed for this long is read, even if some program still has it open.
_LONGEST_STALL_SECONDS = 600
_TOUCHED_A_COMMIT = 50

NEW_FILE = "new file"


@dataclass(frozen=True)
class FileToRead:
    # Under the folder: as the record has it, and as the file system spells it.
    path: str
    name: str
    fingerprint: str
    reader_version: str
    reason: str
    # Its extension has no reader, but it may be a PDF.
    is_other_format: bool = False


@dataclass
class Survey:
    # A key of the settings' `folders`, or `files.HOME`.
    folder: str
    root: Folder
    # The endings of its files, where they are not the reports' formats.
    suffixes: tuple[str, ...] = ()
    to_read: list[FileToRead] = field(default_factory=list)
    # Files that a program on this machine is still writing.
    waiting: list[str] = field(default_factory=list)
    vanished: list[str] = field(default_factory=list)
    returned: list[str] = field(default_factory=list)
    # Empty for reports and references, where such files are recorded as unsupported.
    other_formats: list[str] = field(default_factory=list)
    # Files whose paths were given a suffix, as another file's name has the same letters.
    renamed: list[str] = field(default_factory=list)
    # The folders that can't be listed, each with the cause.
    closed: dict[str, str] = field(default_factory=dict)
    present: int = 0
    ever_had_files: bool = False
    may_hold_references: bool = False
    # With the reports folder: the home's reports.csv.
    overrides: "Survey | None" = None

    @property
    def has_changes(self) -> bool:
        in_overrides = self.overrides and self.overrides.has_changes
        return bool(self.to_read or self.vanished or self.returned or in_overrides)

    def seconds_unchanged(self, file: FileToRead) -> float:
        return self.root.seconds_unchanged(file.fingerprint)


def survey_folder(
    home: Home, settings: Settings, database: Database, folder: str, suffixes: tuple[str, ...]
) -> Survey:
    roots = {name: folder_at(home, location) for name, location in settings.folders}
    local = [root.path for root in roots.values() if isinstance(root, LocalFolder)]
    survey = Survey(folder, root := roots[folder], suffixes)
    listing, fingerprints = root.list(suffixes, (home.root, home.briefs, home.summaries, *local))
    if folder not in ("reports", "references"):
        survey.other_formats = list(map(as_recorded, listing.other_formats))
        fingerprints = {name: fingerprints[name] for name in listing.readable}
    survey.closed = {as_recorded(name): cause for name, cause in listing.closed.items()}
    is_gone = isinstance(root, LocalFolder) and not os.path.lexists(root.path)
    out_of_reach = () if is_gone else tuple(survey.closed)
    if isinstance(root, LocalFolder) and (mount := lost_mount(home, root, bool(fingerprints))):
        survey.closed[""] = f"the folder can't be read ({mount} is not mounted)"
    has_presets = folder == "reports" and settings.summaries.presets
    _compare(
        survey,
        database,
        fingerprints,
        lambda at: (
            reader_version(settings.summaries.preset_of(at)) if has_presets else READER_VERSION
        ),
        other_formats=set(listing.other_formats),
        out_of_reach=out_of_reach,
    )
    if folder == "reports":
        survey.overrides = survey_overrides(home, database)
        endings = tuple(SUFFIXES_WITH_REFERENCES)
        survey.may_hold_references = any(name.lower().endswith(endings) for name in fingerprints)
    elif folder == "references":
        survey.may_hold_references = survey.ever_had_files
    elif is_gone and not survey.ever_had_files:
        survey.closed = {}  # a folder that most homes never need
    return survey


def survey_overrides(home: Home, database: Database) -> Survey:
    survey = Survey(files.HOME, root := LocalFolder(home.root))
    names = [OVERRIDES_FILE] if (home.root / OVERRIDES_FILE).exists() else []
    _compare(survey, database, {name: root.fingerprint(name) for name in names})
    return survey


def unreachable(surveys: Mapping[str, Survey]) -> dict[str, str]:
    """Each folder that can't be listed, with the cause."""
    return {
        f"{survey.root}/{name}".rstrip("/"): cause
        for survey in surveys.values()
        for name, cause in survey.closed.items()
    }


def _compare(
    survey: Survey,
    database: Database,
    fingerprints: Mapping[str, str],
    version_for: Callable[[str], str] = lambda _: READER_VERSION,
    *,
    other_formats: Collection[str] = (),
    out_of_reach: tuple[str, ...] = (),
) -> None:
    """Files under a folder that is `out_of_reach` may still be there, and stay as they are."""
    known = files.known(database, survey.folder)
    found = names_by_path(fingerprints, {path: row.fingerprint for path, row in known.items()})
    with_new_ocr = readable_now(database) if survey.folder == "reports" else set()
    touched: dict[str, tuple[str, str]] = {}
    for path, name in found.items():
        fingerprint, version, before = fingerprints[name], version_for(path), known.get(path)
        reason = _why_read(survey.root, name, fingerprint, version, before)
        if reason := reason or ("Tesseract is there now" if path in with_new_ocr else None):
            is_other = name in other_formats
            survey.to_read.append(FileToRead(path, name, fingerprint, version, reason, is_other))
            continue
        if (earlier := known[path].fingerprint) != fingerprint:
            touched[path] = str(earlier), fingerprint
        # After a restore every file is hashed, which may outlast a sensor's tick.
        if len(touched) == _TOUCHED_A_COMMIT:
            files.refresh_fingerprints(database, survey.folder, touched)
            database.commit()
            touched.clear()
        if known[path].missing:
            survey.returned.append(path)
    survey.vanished = sorted(
        path
        for path, row in known.items()
        if not (path in found or row.missing or path.startswith(out_of_reach))
    )
    survey.renamed = sorted(path for path, name in found.items() if path != as_recorded(name))
    survey.present, survey.ever_had_files = len(found), bool(found or known)
    _postpone_open_files(survey)
    if touched:
        files.refresh_fingerprints(database, survey.folder, touched)
    database.commit()


def _why_read(
    root: Folder, name: str, fingerprint: str, version: str, before: files.Known | None
) -> str | None:
    if before is None:
        return NEW_FILE
    if before.reader_version != version:
        same_code = before.reader_version.split()[0] == READER_VERSION
        return "its preset changed" if same_code else "the readers' code changed"
    if before.fingerprint is None:
        return TRANSIENT_FAULT
    if before.fingerprint == files.AGAIN:
        return "due to be read again"
    is_same = before.fingerprint == fingerprint or (
        not before.is_unsupported
        and _has_same_content(root, name, fingerprint, before.fingerprint, before.file_hash)
    )
    return None if is_same else "file changed"


def _has_same_content(
    root: Folder, name: str, fingerprint: str, earlier: str, file_hash: str
) -> bool:
    if not file_hash or fingerprint.split()[0] != earlier.split()[0]:
        return False
    try:
        data = root.load(name, fingerprint)
    except PragsumError:
        return False
    return data is not None and hash_bytes(data) == file_hash


def _postpone_open_files(survey: Survey) -> None:
    recent = [f for f in survey.to_read if survey.seconds_unchanged(f) < _LONGEST_STALL_SECONDS]
    if not recent:
        return
    import psutil

    being_written = {
        opened.path
        for process in psutil.process_iter(["open_files"], ad_value=())
        for opened in process.info["open_files"]
        if opened.mode != "r"
    }
    waiting = {
        f.path for f in recent if os.path.realpath(f"{survey.root}/{f.name}") in being_written
    }
    survey.waiting = sorted(waiting)
    survey.to_read = [file for file in survey.to_read if file.path not in waiting]
