"""The files seen in a home's folders."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from resources.postgres.database import Database

# A key of the settings' `folders`, or HOME.
Folder = str
HOME = "home"
# In place of a fingerprint: the next run reads the file, changed or not.
AGAIN = "again"


class Known(NamedTuple):
    fingerprint: str | None
    file_hash: str
    reader_version: str
    missing: bool
    error: str | None
    is_unsupported: bool


Role = Literal["own", "copy", "former"]


@dataclass(frozen=True)
class ReportFile:
    path: str
    # Empty where its bytes could not be read.
    file_hash: str
    preset: str
    missing: bool = False
    failed: bool = False
    is_removed: bool = False
    # Whether it was just read, so that its documents are waiting in `readings`.
    is_fresh: bool = False
    file_id: str | None = None
    role: Role | None = None
    # For a report's own file, the hash of its last readable content.
    held_hash: str | None = None

    @property
    def needs_reading(self) -> bool:
        """True for a copy whose original was replaced, as it is now a report of its own."""
        return self.role in (None, "former") and not (self.missing or self.is_removed)


def known(database: Database, folder: Folder) -> dict[str, Known]:
    query = """
        select path, fingerprint, file_hash, reader_version, missing, error, is_unsupported
        from files where folder = :folder
    """
    return {path: Known(*rest) for path, *rest in database.rows(query, folder=folder)}


def save(
    database: Database,
    folder: Folder,
    path: str,
    fingerprint: str | None,
    file_hash: str | None,
    reader_version: str,
    error: str | None,
    run_id: str,
    *,
    is_unsupported: bool = False,
) -> None:
    """An unsupported file is assigned to no report, unless a report has had its path."""
    database.execute(
        """
        insert into files (
            folder, path, fingerprint, file_hash, reader_version, error, run_id, is_filed,
            is_unsupported
        )
        values (
            :folder, :path, :fingerprint, :file_hash, :reader_version, :error, :run_id, :is_filed,
            :is_unsupported
        )
        on conflict (folder, path) do update set
            fingerprint = excluded.fingerprint, file_hash = excluded.file_hash,
            reader_version = excluded.reader_version, error = excluded.error,
            run_id = excluded.run_id, missing = false, is_removed = false,
            is_filed = excluded.is_filed and files.role is null,
            is_unsupported = excluded.is_unsupported and files.role is null,
            is_acknowledged = files.is_acknowledged
                and (files.file_hash, files.error) is not distinct from
                    (excluded.file_hash, excluded.error)
        """,
        folder=folder,
        path=path,
        fingerprint=fingerprint,
        file_hash=file_hash,
        reader_version=reader_version,
        error=error,
        run_id=run_id,
        is_filed=folder != "reports" or is_unsupported,
        is_unsupported=is_unsupported,
    )


def refresh_fingerprints(
    database: Database, folder: Folder, changes: Mapping[str, tuple[str, str]]
) -> None:
    """`changes` has each path's old and new fingerprint. Rows that a run changed are skipped."""
    database.execute(
        """
        with due as (
            select path, new from files
            join unnest(cast(:paths as text[]), cast(:old as text[]), cast(:new as text[]))
                as changes (path, old, new) using (path)
            where folder = :folder and fingerprint = old
            for update of files skip locked
        )
        update files set fingerprint = due.new
        from due where files.folder = :folder and files.path = due.path
        """,
        folder=folder,
        paths=list(changes),
        old=[old for old, _ in changes.values()],
        new=[new for _, new in changes.values()],
    )


def set_missing(database: Database, folder: Folder, paths: Sequence[str], missing: bool) -> int:
    return _update(database, folder, paths, "missing = :to", "missing <> :to", to=missing)


def delete_missing(database: Database, folder: Folder, table: str) -> int:
    """Deletes each missing file and its rows in `table`. If it returns, it counts as new."""
    return database.execute(
        f"""
        with gone as (delete from files where folder = :folder and missing returning path)
        delete from {table} where path in (select path from gone)
        """,
        folder=folder,
    )


def set_removed(database: Database, folder: Folder, paths: Sequence[str]) -> None:
    _update(database, folder, paths, "is_removed = true, error = null")


def read_again(database: Database, folder: Folder, paths: Sequence[str]) -> int:
    return _update(database, folder, paths, "fingerprint = :again", again=AGAIN)


def _update(
    database: Database,
    folder: Folder,
    paths: Sequence[str],
    changes: str,
    condition: str = "true",
    **values: object,
) -> int:
    statement = f"""
        update files set {changes}
        where folder = :folder and path = any(cast(:paths as text[])) and {condition}
    """
    return database.execute(statement, folder=folder, paths=list(paths), **values) if paths else 0


def removed(database: Database, folder: Folder) -> list[str]:
    """The files in the folder that are skipped because their report was removed."""
    query = "select path from files where folder = :folder and is_removed and not missing"
    return sorted(database.column(query, folder=folder))


def file_ids(database: Database) -> dict[str, str]:
    """By path, for each file of the reports folder that belongs to a report."""
    query = "select path, file_id from files where folder = 'reports' and file_id is not null"
    return dict(database.rows(query))


def other_ids(database: Database) -> set[str]:
    """The ids of files that no report bears, such as those of files of several documents."""
    query = (
        "select file_id from files where file_id is not null except select report_id from reports"
    )
    return set(database.column(query))


def to_assign(database: Database) -> list[ReportFile]:
    """The files whose report may change, and any that share their content or their id.

    Their presets are left empty, as the settings decide those.
    """
    return database.records(
        ReportFile,
        """
        with unsettled as (
            select path, file_hash, held_hash, file_id from files
            where folder = 'reports' and not is_unsupported
                and (role is distinct from 'own' or not is_filed or held_hash is null)
        )
        select path, file_hash, '' as preset, missing, error is not null as failed, is_removed,
            not is_filed as is_fresh, file_id, role, held_hash
        from files where folder = 'reports' and not is_unsupported and (
            path in (select path from unsettled)
            or file_id in (select file_id from unsettled)
            or held_hash in (select unnest(array[file_hash, held_hash]) from unsettled)
        )
        """,
    )


def held_hashes(database: Database) -> set[str]:
    """The hash of each file's content that is a report's present text."""
    query = "select held_hash from files where folder = 'reports' and role = 'own'"
    query += " and not is_removed"
    return set(database.column(query))


def save_assignment(database: Database, file: ReportFile) -> None:
    changes = "file_id = :id, role = :role, held_hash = :held, is_filed = true"
    _update(
        database,
        "reports",
        [file.path],
        changes,
        id=file.file_id,
        role=file.role,
        held=file.held_hash,
    )


def digest(database: Database, folder: Folder | None = None) -> str:
    """A hash of the files of one folder, or of all. It is a sum, which needs no sorting."""
    query = """
        select coalesce(sum(hashtextextended(
            concat_ws(' ', folder, path, file_hash, reader_version, error, missing, is_filed), 0
        )), 0)
        from files where folder = coalesce(:folder, folder)
    """
    return str(database.scalar(query, folder=folder))
