"""The files seen in the reports and references folders."""

from collections.abc import Sequence

from resources.database import Database, Row

# A key of the settings' `folders`.
Folder = str


def known(database: Database, folder: Folder) -> dict[str, Row]:
    query = """
        select path, fingerprint, file_hash, reader_version, missing
        from files where folder = :folder
    """
    return {row.path: row for row in database.rows(query, folder=folder)}


def save(
    database: Database,
    folder: Folder,
    path: str,
    fingerprint: str | None,
    file_hash: str | None,
    reader_version: str,
    error: str | None,
    run_id: str,
) -> None:
    database.execute(
        """
        insert into files (folder, path, fingerprint, file_hash, reader_version, error, run_id)
        values (:folder, :path, :fingerprint, :file_hash, :reader_version, :error, :run_id)
        on conflict (folder, path) do update set
            fingerprint = excluded.fingerprint, file_hash = excluded.file_hash,
            reader_version = excluded.reader_version, error = excluded.error,
            run_id = excluded.run_id, missing = false
        """,
        folder=folder,
        path=path,
        fingerprint=fingerprint,
        file_hash=file_hash,
        reader_version=reader_version,
        error=error,
        run_id=run_id,
    )


def refresh_fingerprint(database: Database, folder: Folder, path: str, fingerprint: str) -> None:
    statement = "update files set fingerprint = :new where folder = :folder and path = :path"
    database.execute(statement, new=fingerprint, folder=folder, path=path)


def set_missing(database: Database, folder: Folder, paths: Sequence[str], missing: bool) -> int:
    return database.execute(
        """
        update files set missing = :missing
        where folder = :folder and path = any(cast(:paths as text[]))
        """,
        folder=folder,
        paths=list(paths),
        missing=missing,
    )


def digest(database: Database) -> str:
    query = """
        select md5(coalesce(string_agg(
            concat_ws(' ', folder, path, file_hash, reader_version, error, missing), ' '
            order by folder, path
        ), ''))
        from files
    """
    return str(database.scalar(query))
