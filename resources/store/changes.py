"""What changed in each report since its company's report before."""

from collections.abc import Collection
from dataclasses import astuple, fields
from typing import NamedTuple

from pragsum.changes.model import Change, Comparison
from resources.postgres.database import Database
from resources.store import task_names


class NewWarning(NamedTuple):
    report_id: str
    company: str | None
    fiscal_year: int | None
    kind: str
    text: str
    page: int | None


def save(database: Database, report_id: str, previous_id: str, found: Comparison) -> int:
    database.execute(
        """
        insert into compared_reports values (:id, :previous_id, cast(:notes as text[]))
        on conflict (report_id) do update set
            previous_report_id = excluded.previous_report_id, notes = excluded.notes
        """,
        id=report_id,
        previous_id=previous_id,
        notes=list(found.notes),
    )
    rows = ((position, *astuple(one), one.text) for position, one in enumerate(found, start=1))
    return database.replace_rows("changes", {"report_id": report_id}, rows)


def delete(database: Database, report_id: str) -> int:
    deleted = database.execute("delete from changes where report_id = :id", id=report_id)
    database.execute("delete from compared_reports where report_id = :id", id=report_id)
    return deleted


def comparison(database: Database, report_id: str) -> Comparison | None:
    """None for a report with none before it."""
    query = """
        select new.company, old.fiscal_year, new.fiscal_year, notes
        from compared_reports as pair
        join reports as new using (report_id)
        join reports as old on old.report_id = pair.previous_report_id
        where pair.report_id = :id
    """
    for company, old_year, new_year, notes in database.rows(query, id=report_id):
        columns = ", ".join(field.name for field in fields(Change))
        listed = f"select {columns} from changes where report_id = :id order by position"
        found = database.records(Change, listed, id=report_id)
        return Comparison(company, old_year, new_year, tuple(found), tuple(notes))
    return None


def followers(database: Database, report_ids: Collection[str]) -> list[str]:
    """The reports whose changes quote one of these."""
    query = """
        select report_id from compared_reports
        where previous_report_id = any(cast(:ids as text[])) order by report_id
    """
    return database.column(query, ids=list(report_ids))


def compared_texts(database: Database) -> dict[str, str]:
    """For each readable report that has been compared with one before, the hash of its text."""
    query = """
        select report_id, text_hash from compared_reports join reports using (report_id)
        where text_hash is not null
    """
    return dict(database.rows(query))


def failed(database: Database) -> list[str]:
    """The reports whose latest comparison failed, and that still have an earlier one."""
    query = """
        select report_id from compared_reports join lineage using (report_id)
        where task = :task and error is not null
    """
    return database.column(query, task=task_names.CHANGES)


def new_warnings(database: Database) -> list[NewWarning]:
    query = """
        select report_id, company, fiscal_year, subject as kind, text, new_page as page
        from changes join reports using (report_id)
        where changes.kind = 'new_warning' order by fiscal_year desc, report_id, position
    """
    return list(database.records(NewWarning, query))


def totals(database: Database) -> dict[str, int]:
    query = """
        select 'reports_compared', count(*) from compared_reports
        union all
        select 'reports_with_' || kind, count(distinct report_id) from changes group by kind
    """
    return dict(database.rows(query))
