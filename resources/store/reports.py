"""Reports and their documents."""

import json
from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import Any, NamedTuple

from pragsum.corpus.rules import without_extension
from pragsum.documents.storage import StoredDocument
from resources.postgres.database import Database


def ids(database: Database) -> set[str]:
    return set(database.column("select report_id from reports"))


def ids_by_name(database: Database, *, with_extensions: bool = False) -> dict[str, str]:
    """A report's names are its id, and each present or former path of its file or a copy."""
    rows = database.rows(
        """
        select report_id, files.path, coalesce('#' || entry_key, '') as key
        from reports join files using (file_id)
        order by files.missing desc, files.path desc
        """
    )
    names = {without_extension(path) + key: report_id for report_id, path, key in rows}
    if with_extensions:
        names |= {path + key: report_id for report_id, path, key in rows}
    return names | {report_id: report_id for report_id, _, _ in rows}


class FileEntry(NamedTuple):
    entry_key: str | None
    report_id: str
    read_version: str | None
    left_file: bool
    error: str | None


def of_file(database: Database, file_id: str) -> dict[str | None, FileEntry]:
    """The file's reports, by their keys in the file."""
    query = """
        select entry_key, report_id, read_version, left_file, error
        from reports left join report_states using (report_id) where file_id = :id
    """
    return {row.entry_key: row for row in database.records(FileEntry, query, id=file_id)}


def add(database: Database, report_id: str, file_id: str, key: str | None, path: str) -> None:
    statement = """
        insert into reports (report_id, file_id, entry_key, path)
        values (:id, :file_id, :key, :path)
    """
    database.execute(statement, id=report_id, file_id=file_id, key=key, path=path)


def delete(database: Database, report_id: str) -> None:
    """Only for a report that never had a text, so that nothing was made from it."""
    for table in ("lineage", "reports"):
        database.execute(f"delete from {table} where report_id = :id", id=report_id)


def forget_failed_and_gone(database: Database) -> None:
    """A file that could never be read and is now gone leaves no report, and frees its id."""
    statement = """
        with gone as (
            delete from files
            where folder = 'reports' and missing and role = 'own' and held_hash is null
                and file_id not in (select file_id from reports where read_version is not null)
            returning file_id
        )
        select report_id from reports join gone using (file_id)
    """
    for report_id in database.column(statement):
        delete(database, report_id)


def with_unread_pages(database: Database, task: str) -> list[tuple[Any, ...]]:
    """The path of each readable one, and the state of OCR when the task noted its pages."""
    query = """
        select path, lineage.inputs ->> 'ocr' as ocr
        from lineage join reports using (report_id) join report_states as states using (report_id)
        where task = :task and states.error is null
    """
    return database.rows(query, task=task)


def set_file(database: Database, file_id: str, path: str, preset: str) -> list[str]:
    """Gives the ids of the file's reports whose path or preset this changes."""
    statement = """
        update reports set path = :path, preset = :preset
        where file_id = :id and (path, preset) <> (:path, :preset)
        returning report_id
    """
    return database.column(statement, id=file_id, path=path, preset=preset)


def set_left_file(database: Database, report_id: str, left: bool) -> None:
    statement = "update reports set left_file = :left where report_id = :id"
    database.execute(statement, left=left, id=report_id)


def set_overrides(database: Database, report_id: str, overrides: Mapping[str, object]) -> None:
    """Sets company, year, period end and language from the overrides, or else as read."""
    database.execute(
        """
        update reports set
            overrides = cast(:overrides as jsonb),
            (company, fiscal_year, period_end, language) = (
                select * from jsonb_to_record(as_read || cast(:overrides as jsonb))
                    as given (company text, fiscal_year integer, period_end text, language text)
            )
        where report_id = :id
        """,
        overrides=json.dumps(overrides),
        id=report_id,
    )


def overrides(database: Database) -> dict[str, dict[str, str | int]]:
    query = "select report_id, overrides from reports where overrides <> '{}'"
    return dict(database.rows(query))


def document(database: Database, report_id: str) -> StoredDocument:
    query = """
        select text, layout::text, overrides ->> 'language', (overrides ->> 'fiscal_year')::integer,
            overrides ->> 'period_end'
        from documents join reports using (report_id) where report_id = :id
    """
    return StoredDocument(*database.rows(query, id=report_id)[0])


def text(database: Database, report_id: str) -> str:
    return str(database.scalar("select text from documents where report_id = :id", id=report_id))


class Report(NamedTuple):
    report_id: str
    path: str
    file_id: str
    entry_key: str | None
    preset: str
    first_seen_at: datetime
    split: str | None
    company: str | None
    fiscal_year: int | None
    period_end: str | None
    language: str | None
    as_read: dict[str, Any]
    overrides: dict[str, Any]
    error: str | None
    missing: bool
    ocr_pages: list[int]
    file_hash: str | None
    # These are None until it has been read.
    words: int | None
    text_hash: str | None
    read_version: str | None
    # Of the file's last readable content.
    held_hash: str | None


def describe(database: Database, report_id: str) -> Report:
    query = "select * from reports join report_states using (report_id) where report_id = :id"
    return database.records(Report, query, id=report_id)[0]


def newest(database: Database, count: int) -> list[tuple[Any, ...]]:
    query = """
        select report_id, company, fiscal_year, language, words from reports
        order by first_seen_at desc, report_id limit :count
    """
    return database.rows(query, count=count)


class Copy(NamedTuple):
    path: str
    file_id: str
    run_id: str


def copies(database: Database, file_id: str | None = None) -> list[Copy]:
    """The copies that are in the folder: of one file, or of all."""
    query = """
        select path, file_id, run_id from files
        where role = 'copy' and not missing and file_id = coalesce(:id, file_id) order by path
    """
    return database.records(Copy, query, id=file_id)


class _Counts(NamedTuple):
    reports: int
    ok: int
    failed: int
    missing: int
    aliases: int
    unsupported: int
    removed: int


def counts(database: Database) -> dict[str, int]:
    query = """
        select
            count(*) as reports,
            count(*) filter (where error is null) as ok,
            count(*) filter (where error is not null and not missing) as failed,
            count(*) filter (where missing) as missing,
            (select count(*) from files where role = 'copy' and not missing) as aliases,
            (
                select count(*) from files
                where folder = 'reports' and is_unsupported and not missing
            ) as unsupported,
            (select count(distinct removed_id) from removals) as removed
        from report_states
    """
    return database.records(_Counts, query)[0]._asdict()


def count_unsummarized(database: Database) -> int:
    query = """
        select count(*) from reports
        where text_hash is not null and not exists (
            select from summaries
            where summaries.report_id = reports.report_id and is_default and replaced_at is null
        )
    """
    return int(database.scalar(query))


def languages(database: Database) -> dict[str, int]:
    query = "select coalesce(language, 'unknown'), count(*) from reports where words > 0 group by 1"
    return dict(database.rows(query))


class SplitBasis(NamedTuple):
    report_id: str
    bucket: int | None
    split: str | None
    # Its file's and its copies', even if missing, as a folder may only be unmounted.
    paths: list[str]
    version: str | None


def for_splitting(database: Database, task: str, unreferenced: str) -> list[SplitBasis]:
    """All but those in no split that have no references, and whose version in `task` says so."""
    return database.records(
        SplitBasis,
        """
        select report_id, bucket, split, array_agg(files.path) as paths,
            min(lineage.version) as version
        from reports
        join files using (file_id)
        left join (select * from lineage where task = :task) as lineage using (report_id)
        where role in ('own', 'copy') and (
            split is not null or lineage.version is distinct from :unreferenced
            or report_id in (select report_id from reference_summaries)
            or file_id in (select file_id from files where path ilike 'test/%')
        )
        group by report_id order by report_id
        """,
        task=task,
        unreferenced=unreferenced,
    )


def missing_ids(database: Database) -> set[str]:
    return set(database.column("select report_id from report_states where missing"))


def set_split(database: Database, report_id: str, split: str | None) -> None:
    statement = "update reports set split = :split where report_id = :id"
    database.execute(statement, split=split, id=report_id)


def paths(database: Database, report_ids: Sequence[str]) -> dict[str, str]:
    query = "select report_id, path from reports where report_id = any(cast(:ids as text[]))"
    return dict(database.rows(query, ids=list(report_ids)))
