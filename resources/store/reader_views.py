"""What the readers' pages ask of the record, beside each subject's own loaders."""

from typing import Any

from resources.postgres.database import Database


def has_report(database: Database, report_id: str) -> bool:
    query = "select exists (select from reports where report_id = :id)"
    return bool(database.scalar(query, id=report_id))


def read_reports(database: Database) -> list[tuple[Any, ...]]:
    """The id and path of each that has a text."""
    return database.rows("select report_id, path from reports where words is not null")


def filed_paths(database: Database) -> set[str]:
    """The files of the reports folder that have been dealt with, well or not."""
    return set(database.column("select path from files where folder = 'reports' and is_filed"))


def failed_files(database: Database) -> list[tuple[Any, ...]]:
    """Each file or report that could not be read, or of which no brief could be made, and why."""
    return database.rows(
        """
        select subject, error from standing_failures
        where task in ('reports', 'reports/entry', 'statements', 'briefs')
        """
    )
