"""What the dashboard shows: results from the warehouse, and each report's texts from the record."""

from collections.abc import Iterator, Sequence
from typing import Any

from pragsum.analysis.dashboard.pages import CODE_VERSION, Texts
from resources.postgres.database import Database
from resources.warehouse.queries import Reader

_MOST_SNAPSHOTS = 200
_SHOWN = """
    select *, row_number() over (order by report_id) - 1 as place from reports
    where report_id in (select report_id from summaries)
"""
_RESULTS = {
    "metrics": "select metric, better, description from metric_definitions",
    "leaderboard": "from leaderboard",
    "comparisons": "from comparisons",
    "history": f"""
        select * exclude (run_id, is_current) replace (epoch_ms(taken_at) as taken_at)
        from leaderboard_history where value is not null
        qualify dense_rank() over (order by snapshot_id desc) <= {_MOST_SNAPSHOTS}
        order by snapshot_id
    """,
    "reports": f"""
        select report_id, company, fiscal_year, coalesce(language, 'unknown') as language, split,
            preset, on_leaderboard, method
        from ({_SHOWN}) join (
            select report_id, arg_min(method, (not is_default, method)) as method
            from summaries group by report_id
        ) using (report_id)
        order by place
    """,
    "scores": f"""
        select metric, method, list(place order by place) as reports,
            list(round(value, 4) order by place) as "values"
        from scores join ({_SHOWN}) using (report_id) where value is not null
        group by metric, method order by metric, method
    """,
}


def results(reader: Reader) -> dict[str, Any]:
    """Each table as its `columns` and `rows`."""
    answers = {name: reader.ask(query) for name, query in _RESULTS.items()}
    tables = {name: {"columns": each.columns, "rows": each.rows} for name, each in answers.items()}
    return {"tables": tables, "empty_because": reader.why_no_leaderboard()}


def stale_pages(database: Database) -> dict[str, str]:
    """The reports whose page is not of their present texts, each with a hash of those."""
    query = """
        with wanted as (
            select report_id, md5(concat_ws(' ', cast(:code as text), text_hash, made, given))
            from reports
            join (
                select report_id, string_agg(summary_id::text, ' ' order by summary_id) as made
                from summaries where replaced_at is null group by report_id
            ) as summaries using (report_id)
            left join (
                select report_id, string_agg(path || text_hash, ' ' order by path) as given
                from reference_summaries where not is_repeat group by report_id
            ) as refs using (report_id)
        )
        select report_id, md5 from wanted left join dashboard_pages using (report_id)
        where made_from is distinct from md5 order by report_id
    """
    return {row.report_id: row.md5 for row in database.rows(query, code=CODE_VERSION)}


def texts(database: Database, report_id: str) -> Texts:
    def pairs(query: str) -> list[tuple[Any, Any]]:
        return [(first, second) for first, second in database.rows(query, id=report_id)]

    found = pairs(
        "select text, language from documents join reports using (report_id) where report_id = :id"
    )
    # It may have been removed meanwhile.
    source, language = found[0] if found else ("", None)
    summaries = """
        select method, text from summaries where report_id = :id and replaced_at is null
        order by method
    """
    references = """
        select path, cleaned from reference_summaries where report_id = :id and not is_repeat
        order by path
    """
    return Texts(source, language, pairs(summaries), pairs(references))


def save_page(database: Database, report_id: str, made_from: str, page: bytes) -> None:
    statement = """
        insert into dashboard_pages
        select report_id, :made_from, :page from reports where report_id = :id
        on conflict (report_id) do update set made_from = excluded.made_from, page = excluded.page
    """
    database.execute(statement, id=report_id, made_from=made_from, page=page)


def pages(database: Database, report_ids: Sequence[str]) -> Iterator[tuple[int, bytes]]:
    """Each with its report's index among these."""
    query = """
        select at - 1, page from dashboard_pages
        join unnest(%s::text[]) with ordinality as shown (report_id, at) using (report_id)
    """
    with database.driver.cursor("pages", binary=True) as cursor:
        yield from cursor.execute(query, [list(report_ids)])
