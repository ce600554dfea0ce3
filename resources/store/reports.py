"""Reports, their documents and their chunks."""

from collections.abc import Mapping, Sequence

from pragsum.documents.storage import StoredDocument
from resources.database import Database, Row


def ids_by_path(database: Database) -> dict[str, str]:
    return {row.path: row.report_id for row in database.rows("select path, report_id from reports")}


def add(database: Database, report_id: str, path: str) -> None:
    statement = "insert into reports (report_id, path) values (:id, :path) on conflict do nothing"
    database.execute(statement, id=report_id, path=path)


def save_document(
    database: Database, report_id: str, stored: StoredDocument, columns: Mapping[str, object]
) -> None:
    database.execute(
        """
        update reports set
            bucket = coalesce(bucket, :bucket), text_hash = :text_hash, language = :language,
            company = :company, fiscal_year = :fiscal_year, words = :words,
            ocr_pages = cast(:ocr_pages as integer[])
        where report_id = :report_id
        """,
        report_id=report_id,
        **columns,
    )
    database.execute(
        """
        insert into documents values (:report_id, :text, cast(:layout as json))
        on conflict (report_id) do update set text = excluded.text, layout = excluded.layout
        """,
        report_id=report_id,
        text=stored.text,
        layout=stored.layout,
    )


def document(database: Database, report_id: str) -> StoredDocument:
    query = "select text, layout::text from documents where report_id = :id"
    return StoredDocument(*database.rows(query, id=report_id)[0])


def text(database: Database, report_id: str) -> str:
    return str(database.scalar("select text from documents where report_id = :id", id=report_id))


def describe(database: Database, report_id: str) -> Row:
    """Its row, which has no text."""
    return database.rows("select * from reports where report_id = :id", id=report_id)[0]


def all_rows(database: Database) -> Sequence[Row]:
    """Each report's row, with its file's `error` and `missing`."""
    return database.rows(
        """
        select reports.*, files.error, files.missing
        from reports join files on files.folder = 'reports' and files.path = reports.path
        order by report_id
        """
    )


def set_split(database: Database, report_id: str, split: str | None) -> None:
    statement = "update reports set split = :split where report_id = :id"
    database.execute(statement, split=split, id=report_id)
