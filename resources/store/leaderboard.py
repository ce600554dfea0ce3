"""The leaderboard's snapshots."""

from collections.abc import Iterable, Mapping
from dataclasses import astuple
from typing import NamedTuple

from pragsum.analysis.comparisons import Comparison
from pragsum.analysis.leaderboard import Standing
from resources.postgres.database import Database


def funnel(database: Database) -> dict[str, int]:
    """How many readable reports pass each condition of the leaderboard in turn."""
    [counts] = database.rows(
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
    return dict(zip(("reports", "with_references", "in_test", "competing"), counts, strict=True))


class Snapshot(NamedTuple):
    snapshot_id: int
    made_from: str
    ranker: str | None
    embedder: str | None


def last_snapshot(database: Database) -> Snapshot | None:
    return database.record(Snapshot, "select * from snapshots order by 1 desc limit 1")


def standings(database: Database, snapshot_id: int) -> list[Standing]:
    query = """
        select * from standings where snapshot_id = :id
        order by preset, language, metric, rank, method
    """
    return database.records(Standing, query, id=snapshot_id)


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
    ranked: Iterable[Standing],
    compared: Iterable[Comparison],
) -> int:
    database.execute("delete from comparisons")
    owner = {"snapshot_id": snapshot_id}
    rows = database.replace_rows("standings", owner, map(astuple, ranked))
    return rows + database.replace_rows("comparisons", owner, map(astuple, compared))


def copy_results(database: Database, previous_id: int, snapshot_id: int) -> int:
    """Gives a new snapshot the previous one's results, for when only the models changed."""
    database.execute("update comparisons set snapshot_id = :id", id=snapshot_id)
    rows = map(astuple, standings(database, previous_id))
    return database.replace_rows("standings", {"snapshot_id": snapshot_id}, rows)
