"""Deletes a report from the record, and keeps just enough to know its files again."""

from collections.abc import Collection, Sequence
from pathlib import PurePosixPath

from pragsum.documents.reading import SUFFIXES_OF_THREADS
from resources.postgres.database import Database
from resources.store import readings
from resources.store.files import AGAIN
from resources.store.readings import Reading

_IDS = "any(cast(:ids as text[]))"
_NAMED = ":id in (removed_id, file_id, removals.path)"


def hashes(database: Database) -> set[str]:
    return set(database.column("select unnest(hashes) from removals"))


def names(database: Database) -> set[str]:
    return set(database.column("select unnest(names) from removals"))


def is_removed(database: Database, removed_id: str) -> bool:
    query = f"select exists (select from removals where {_NAMED})"
    return bool(database.scalar(query, id=removed_id))


def latest(database: Database) -> list[str]:
    query = "select removed_id from removals order by removed_at desc limit 10"
    return database.column(query)


def record(database: Database, report_id: str, known_as: Sequence[str]) -> None:
    """Keeps the hashes and entry keys by which `without_removed` recognizes the report."""
    database.execute(
        """
        insert into removals (removed_id, file_id, path, names, hashes)
        select report_id, file_id, path, cast(:names as text[]), array_remove(
            earlier_texts || text_hash || case
                when entry_key is null then array[file_hash, held_hash]
                else array(select unnest(array['', path, held_hash]) || '#' || entry_key)
            end, null
        )
        from reports join report_states using (report_id) where report_id = :id
        """,
        id=report_id,
        names=list(known_as),
    )


def without_removed(
    database: Database, removed: set[str], path: str, file_hash: str, found: Sequence[Reading]
) -> list[Reading]:
    """A file's documents, without those that have an identifier in `removed`.

    Their other identifiers are recorded too, so that they are still recognized after the file or
    the reader changes.
    """
    kept = []
    for reading in found:
        identifiers = _identifiers(reading, path, file_hash)
        if identifiers.isdisjoint(removed):
            kept.append(reading)
        elif new := identifiers - removed:
            database.execute(
                "update removals set hashes = hashes || cast(:new as text[]) "
                "where hashes && cast(:identifiers as text[])",
                new=sorted(new),
                identifiers=sorted(identifiers),
            )
    return kept


def _identifiers(reading: Reading, path: str, file_hash: str) -> set[str]:
    """A JSON line's id counts only in this version of its file. A thread's counts anywhere."""
    key, text = reading.entry_key, reading.text_hash
    if key is None:
        return {file_hash, str(text)}
    is_thread = PurePosixPath(path).suffix.lower() in SUFFIXES_OF_THREADS
    return {text or f"{path}#{key}", f"#{key}" if is_thread else f"{file_hash}#{key}"}


def unassign_file(database: Database, file_id: str) -> None:
    """The file, its copies and its former paths belong to no report any more."""
    database.execute(
        """
        update files set
            is_removed = role <> 'former', file_id = null, role = null, held_hash = null,
            error = null, fingerprint = coalesce(fingerprint, :again)
        where file_id = :id
        """,
        id=file_id,
        again=AGAIN,
    )


def with_the_same_text(database: Database, report_ids: Collection[str]) -> list[str]:
    query = f"""
        select report_id from reports
        where text_hash in (select text_hash from reports where report_id = {_IDS})
            and not report_id = {_IDS}
        order by report_id
    """
    return database.column(query, ids=list(report_ids))


def purge(database: Database, report_ids: Collection[str]) -> set[str]:
    """Deletes the reports from every table with a `report_id`. Gives the tables that changed."""
    tables = database.column(
        """
        select attrelid::regclass::text as name
        from pg_attribute join pg_class on pg_class.oid = attrelid
        where relnamespace = to_regnamespace(:schema) and relkind = 'r'
            and attname = 'report_id' and not attisdropped
        order by relname = 'reports', relname
        """,
        schema=database.schema,
    )
    ids = list(report_ids)
    changed = {
        table
        for table in tables
        if database.execute(f"delete from {table} where report_id = {_IDS}", ids=ids)
    }
    # Documents that a killed run left waiting may include these reports.
    database.execute("update files set fingerprint = :again where not is_filed", again=AGAIN)
    readings.clear(database)
    return changed


def undo(database: Database, removed_id: str) -> None:
    """Has the next run read every file that was skipped, or lost rows, for this removal."""
    database.execute(
        f"""
        update files set file_id = last.file_id, role = 'own', held_hash = file_hash
        from (
            select file_id, path from removals where {_NAMED}
            order by removed_at desc limit 1
        ) as last
        where folder = 'reports' and files.path = last.path and is_removed and role is null
            and not exists (select from files as others where others.file_id = last.file_id)
        """,
        id=removed_id,
    )
    database.execute(
        f"""
        with undone as (delete from removals where {_NAMED} returning file_id)
        update files set fingerprint = :again
        where is_removed or file_id in (select file_id from undone)
            or folder not in ('reports', 'references')
        """,
        id=removed_id,
        again=AGAIN,
    )
