"""The tables that the dashboard shows."""

from typing import Any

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
            preset, on_leaderboard, method, coalesce(warnings, 0) as warnings
        from ({_SHOWN}) join (
            select report_id, arg_min(method, (not is_default, method)) as method
            from summaries group by report_id
        ) using (report_id)
        left join (select report_id, count(*) as warnings from warnings group by all)
            using (report_id)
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
