"""What a trace shows of a report's summaries and runs."""

from collections.abc import Collection
from datetime import datetime
from typing import NamedTuple

from resources.postgres.database import Database


class TracedSummary(NamedTuple):
    summary_id: int
    method: str
    is_default: bool
    words: int
    run_id: str
    published_at: datetime
    earlier_versions: int


def summaries(database: Database, report_id: str) -> list[TracedSummary]:
    """The current ones, the default first."""
    query = """
        select summary_id, method, is_default, words, run_id, published_at, (
            select count(*) from summaries as earlier
            where earlier.report_id = :id and earlier.method = summaries.method
                and earlier.replaced_at is not null
        ) as earlier_versions
        from summaries where report_id = :id and replaced_at is null
        order by not is_default, method
    """
    return database.records(TracedSummary, query, id=report_id)


class TracedPassage(NamedTuple):
    page: int | None
    section: str | None
    text: str


def passages(database: Database, summary_id: int) -> list[TracedPassage]:
    query = "select page, section, text from passages where summary_id = :id order by position"
    return database.records(TracedPassage, query, id=summary_id)


class TracedRun(NamedTuple):
    run_id: str
    launched_by: str
    started_at: datetime
    ended_at: datetime | None
    outcome: str


def runs(database: Database, run_ids: Collection[str]) -> list[TracedRun]:
    query = """
        select run_id, launched_by, started_at, ended_at, outcome from runs
        where run_id = any(cast(:ids as text[])) order by started_at
    """
    return database.records(TracedRun, query, ids=list(run_ids))
