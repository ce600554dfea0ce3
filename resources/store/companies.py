"""Each report's identity and company."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

import msgspec

from pragsum.companies.identity import ReportIdentity
from resources.postgres.database import Database

_IDS = "any(cast(:ids as text[]))"


class Place(NamedTuple):
    company_id: str | None = None
    is_counted: bool = False
    previous_report_id: str | None = None


class CompanyReport(NamedTuple):
    identity: ReportIdentity
    given_id: str | None
    place: Place


def save_identity(
    database: Database, report_id: str, report: CompanyReport, keys: Iterable[str]
) -> int:
    unsettle(database, [report_id])
    return database.execute(
        """
        insert into company_reports (report_id, identity, keys, given_id, company_id)
        values (:id, cast(:identity as jsonb), cast(:keys as text[]), :given_id, :company_id)
        on conflict (report_id) do update set
            identity = excluded.identity, keys = excluded.keys, given_id = excluded.given_id,
            company_id = excluded.company_id, is_placed = false
        """,
        id=report_id,
        identity=msgspec.json.encode(report.identity).decode(),
        keys=list(keys),
        given_id=report.given_id,
        company_id=report.place.company_id,
    )


def delete_identity(database: Database, report_id: str) -> int:
    unsettle(database, [report_id])
    return database.execute("delete from company_reports where report_id = :id", id=report_id)


def unsettle(database: Database, report_ids: Collection[str]) -> None:
    """Before these reports change or go, marks their companies to be worked out again."""
    statement = f"""
        update company_reports set is_placed = false
        where is_placed
            and company_id in (select company_id from company_reports where report_id = {_IDS})
    """
    database.execute(statement, ids=list(report_ids))


def unplaced(database: Database) -> set[str]:
    return set(database.column("select report_id from company_reports where not is_placed"))


def with_their_relatives(database: Database, report_ids: Collection[str]) -> set[str]:
    """And every report that a chain of shared keys and companies leads to."""
    query = f"""
        with known as (select * from company_reports where report_id = {_IDS})
        select other.report_id from known, lateral (
            select report_id from company_reports where keys && known.keys offset 0
        ) as other
        union
        select report_id from company_reports
        where company_id = any(array(select unnest(array[company_id, given_id]) from known))
    """
    found, latest = set(report_ids), set(report_ids)
    while latest:
        latest = set(database.column(query, ids=list(latest))) - found
        found |= latest
    return found


def load(database: Database, report_ids: Collection[str]) -> dict[str, CompanyReport]:
    """In the order in which they came."""
    query = f"""
        select report_id, identity::text, given_id, company_id, is_counted, previous_report_id
        from company_reports join reports using (report_id)
        where report_id = {_IDS} order by first_seen_at, report_id
    """
    return {
        report_id: CompanyReport(
            msgspec.json.decode(identity, type=ReportIdentity), given_id, Place(*place)
        )
        for report_id, identity, given_id, *place in database.rows(query, ids=list(report_ids))
    }


def place_of(database: Database, report_id: str) -> Place:
    query = """
        select company_id, is_counted, previous_report_id from company_reports where report_id = :id
    """
    return next((Place(*row) for row in database.rows(query, id=report_id)), Place())


def reports_of(database: Database, company_id: str) -> set[str]:
    query = "select report_id from company_reports where company_id = :id"
    return set(database.column(query, id=company_id))


def set_place(database: Database, report_id: str, place: Place) -> None:
    statement = """
        update company_reports set
            company_id = :company_id, is_counted = :is_counted,
            previous_report_id = :previous_report_id
        where report_id = :id
    """
    database.execute(statement, id=report_id, **place._asdict())


def mark_all_placed(database: Database) -> None:
    database.execute("update company_reports set is_placed = true where not is_placed")


def totals(database: Database) -> dict[str, int]:
    query = """
        select
            count(distinct company_id),
            count(*) filter (where company_id is null),
            count(*) filter (where company_id is not null and not is_counted)
        from company_reports
    """
    names = ("companies", "reports_without_a_company", "reports_not_counted")
    return dict(zip(names, database.rows(query)[0], strict=True))
