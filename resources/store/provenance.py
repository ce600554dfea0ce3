"""What a trace shows of a report's summaries and runs."""

from collections.abc import Collection, Sequence

from resources.postgres.database import Database, Row


def summaries(database: Database, report_id: str) -> Sequence[Row]:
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
    return database.rows(query, id=report_id)


def passages(database: Database, summary_id: int) -> Sequence[Row]:
    query = "select page, section, text from passages where summary_id = :id order by position"
    return database.rows(query, id=summary_id)


def runs(database: Database, run_ids: Collection[str]) -> Sequence[Row]:
    query = """
        select run_id, launched_by, started_at, ended_at, outcome from runs
        where run_id = any(cast(:ids as text[])) order by started_at
    """
    return database.rows(query, ids=list(run_ids))
