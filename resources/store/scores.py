"""Summaries' scores."""

from collections.abc import Mapping, Sequence

from resources.database import Database, Row


def summaries_of(database: Database, report_id: str) -> Sequence[Row]:
    """The `summary_id` and `text` of each current one."""
    query = "select summary_id, text from summaries where report_id = :id and replaced_at is null"
    return database.rows(query, id=report_id)


def save_scores(database: Database, summary_id: int, scores: Mapping[str, float]) -> int:
    return database.replace_rows("scores", {"summary_id": summary_id}, scores.items())


def mean_scores(database: Database) -> Sequence[Row]:
    """By `split`, `method` and `metric`: the mean `value`."""
    return database.rows(
        """
        select split, method, metric, avg(value) as value
        from scores join summaries using (summary_id) join reports using (report_id)
        group by split, method, metric order by split, method, metric
        """
    )
