"""Who competes, and the leaderboard's snapshots."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import astuple
from typing import TYPE_CHECKING

from resources.postgres.database import Database, Row

if TYPE_CHECKING:
    from pragsum.analysis.comparisons import Comparison
    from pragsum.analysis.leaderboard import Standing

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


def attempts_digest(database: Database, methods_task: str) -> str:
    query = f"""{_ATTEMPTS}
        select md5(coalesce(string_agg(attempts::text, ' ' order by report_id, method), ''))
        from attempts
    """
    return str(database.scalar(query, methods=f"{methods_task}/"))


def entries(database: Database, methods_task: str) -> Sequence[Row]:
    """Each attempt's `preset`, `language`, `report_id`, `method` and `scores` by metric."""
    query = f"""{_ATTEMPTS}
        select preset, language, report_id, method, case when summary_id is not null then (
            select coalesce(json_object_agg(metric, value order by metric), '{{}}')
            from scores
            where scores.summary_id = attempts.summary_id and abs(value) < 'infinity'
        ) end as scores
        from attempts order by report_id, method
    """
    return database.rows(query, methods=f"{methods_task}/")


def funnel(database: Database) -> dict[str, int]:
    """How many readable reports pass each condition of the leaderboard in turn."""
    [row] = database.rows(
        """
        select count(*) as reports, count(referenced.report_id) as with_references,
            count(referenced.report_id) filter (where split = 'test') as in_test,
            (select count(*) from leaderboard_reports) as competing
        from reports
        left join (select distinct report_id from reference_summaries) as referenced
            using (report_id)
        where text_hash is not null
        """
    )
    return dict(row._asdict())


def last_snapshot(database: Database) -> Row | None:
    return database.first("select * from snapshots order by 1 desc limit 1")


def standings(database: Database, snapshot_id: int) -> Sequence[Row]:
    query = """
        select * from standings where snapshot_id = :id
        order by preset, language, metric, rank, method
    """
    return database.rows(query, id=snapshot_id)


def add_snapshot(
    database: Database,
    made_from: str,
    models: Mapping[str, str | None],
    empty_because: str | None,
    run_id: str,
) -> int:
    statement = """
        insert into snapshots (made_from, ranker, embedder, empty_because, run_id)
        values (:made_from, :ranker, :embedder, :reason, :run_id) returning snapshot_id
    """
    return int(
        database.scalar(
            statement, made_from=made_from, reason=empty_because, run_id=run_id, **models
        )
    )


def save_results(
    database: Database,
    snapshot_id: int,
    ranked: Iterable["Standing"],
    compared: Iterable["Comparison"],
) -> int:
    database.execute("delete from comparisons")
    owner = {"snapshot_id": snapshot_id}
    rows = database.replace_rows("standings", owner, map(astuple, ranked))
    return rows + database.replace_rows("comparisons", owner, map(astuple, compared))


def carry_over(database: Database, previous_id: int, snapshot_id: int) -> int:
    """The same results, under other models."""
    database.execute("update comparisons set snapshot_id = :id", id=snapshot_id)
    rows = [row[1:] for row in standings(database, previous_id)]
    return database.replace_rows("standings", {"snapshot_id": snapshot_id}, rows)
