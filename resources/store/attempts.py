"""Which methods compete on which test reports."""

from typing import Any

from resources.postgres.database import Database

# Each method's attempt at each report that counts. One that failed has no summary_id.
_ATTEMPTS = """
    with competing as materialized (select * from leaderboard_reports),
    attempts as (
        select preset, language, report_id, method, max(summary_id) as summary_id
        from (
            select competing.*, method, summary_id
            from competing join summaries using (report_id, preset) where replaced_at is null
            union all
            select competing.*, substr(task, length(:methods) + 1), null
            from competing join task_failures using (report_id) where task ^@ :methods
        ) as found
        group by preset, language, report_id, method
    )
"""


def digest(database: Database, methods_task: str) -> str:
    query = f"""{_ATTEMPTS}
        select md5(coalesce(string_agg(attempts::text, ' ' order by report_id, method), ''))
        from attempts
    """
    return str(database.scalar(query, methods=f"{methods_task}/"))


def with_scores(database: Database, methods_task: str) -> list[tuple[Any, ...]]:
    """Each attempt's preset, language, report, method and scores by metric."""
    query = f"""{_ATTEMPTS}
        select preset, language, report_id, method, case when summary_id is not null then (
            select coalesce(json_object_agg(metric, value order by metric), '{{}}')
            from scores
            where scores.summary_id = attempts.summary_id and abs(value) < 'infinity'
        ) end as scores
        from attempts order by report_id, method
    """
    return database.rows(query, methods=f"{methods_task}/")
