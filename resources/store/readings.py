"""Documents that have been read, and are waiting to be assigned to reports."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import astuple, dataclass, field
from typing import NamedTuple

from resources.postgres.database import Database


@dataclass(frozen=True)
class Reading:
    """One document of a file, or why it can't be read. The fields are the table's columns."""

    entry_key: str | None
    error: str | None = None
    text: str | None = None
    layout: str | None = None
    text_hash: str | None = None
    version: str | None = None
    bucket: int | None = None
    words: int | None = None
    # JSON.
    as_read: str | None = None
    ocr_pages: list[int] = field(default_factory=list)
    skipped_pages: list[int] = field(default_factory=list)
    inline_references: list[str] = field(default_factory=list)


def save(database: Database, path: str, found: Sequence[Reading]) -> None:
    rows = ((position, *astuple(reading)) for position, reading in enumerate(found))
    database.replace_rows("readings", {"path": path}, rows)


class WaitingReading(NamedTuple):
    """A `Reading` that is stored, without its text."""

    path: str
    position: int
    entry_key: str | None
    error: str | None
    text_hash: str | None
    version: str | None
    inline_references: list[str]
    skipped_pages: list[int]


def by_path(database: Database) -> dict[str, list[WaitingReading]]:
    query = """
        select path, position, entry_key, error, text_hash, version, inline_references,
            skipped_pages
        from readings order by path, position
    """
    found = defaultdict(list)
    for row in database.records(WaitingReading, query):
        found[row.path].append(row)
    return dict(found)


def copy_to_report(database: Database, reading: WaitingReading, report_id: str) -> None:
    database.execute(
        """
        with reading as (select * from readings where path = :path and position = :position),
        described as (
            update reports set
                bucket = coalesce(reports.bucket, reading.bucket),
                earlier_texts = array_remove(
                    array_remove(earlier_texts || reports.text_hash, null), reading.text_hash
                ),
                text_hash = reading.text_hash, read_version = reading.version,
                words = reading.words, as_read = reading.as_read, ocr_pages = reading.ocr_pages,
                skipped_pages = reading.skipped_pages
            from reading where report_id = :report_id
        )
        insert into documents select :report_id, text, layout from reading
        on conflict (report_id) do update set text = excluded.text, layout = excluded.layout
        """,
        path=reading.path,
        position=reading.position,
        report_id=report_id,
    )


def clear(database: Database) -> None:
    """Unlike a delete, this gives the space back at once, and leaves no text in it."""
    database.execute("truncate readings")
