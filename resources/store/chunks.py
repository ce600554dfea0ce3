"""Chunks, their labels, and those retrieved."""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from resources.postgres.database import Database
from resources.store import reports

Span = tuple[int, int]
# The prototype's scores, and the ranker's.
ScoresTable = Literal["retrieval_scores", "ranker_retrieval"]


def save(database: Database, report_id: str, spans: Iterable[Span]) -> int:
    rows = ((position, *span) for position, span in enumerate(spans))
    return database.replace_rows("chunks", {"report_id": report_id}, rows)


def spans(database: Database, report_id: str) -> list[Span]:
    query = "select start_offset, end_offset from chunks where report_id = :id order by position"
    return [(start, end) for start, end in database.rows(query, id=report_id)]


def texts(database: Database, report_id: str) -> list[str]:
    text = reports.text(database, report_id)
    return [text[start:end] for start, end in spans(database, report_id)]


class Totals(NamedTuple):
    chunks: int
    # Any report that has some.
    report_id: str


def totals(database: Database) -> Totals:
    """Counts by one index lookup for each report, which is quicker than counting the rows."""
    return database.records(
        Totals,
        """
        select coalesce(sum(last + 1), 0) as chunks, min(report_id) as report_id
        from reports, lateral (
            select position as last from chunks
            where chunks.report_id = reports.report_id order by position desc limit 1
        ) as ends
        """,
    )[0]


def save_labels(
    database: Database, report_id: str, labels: Iterable[tuple[int, float, bool, bool]]
) -> int:
    """Each label is a position, its overlap, and whether it counts for training and for judging."""
    return database.replace_rows("labelled_chunks", {"report_id": report_id}, labels)


def relevant_positions(database: Database, report_id: str, *, for_training: bool) -> set[int]:
    column = "relevant_for_training" if for_training else "relevant_for_judging"
    query = f"select position from labelled_chunks where report_id = :id and {column}"
    return set(database.column(query, id=report_id))


class LabelTotals(NamedTuple):
    for_training: int
    for_judging: int
    reports: int


def label_totals(database: Database) -> LabelTotals:
    """How many chunks are relevant, and in how many reports."""
    return database.records(
        LabelTotals,
        """
        select count(*) filter (where relevant_for_training) as for_training,
            count(*) filter (where relevant_for_judging) as for_judging,
            count(distinct report_id) as reports
        from labelled_chunks
        """,
    )[0]


def save_retrieved(
    database: Database,
    report_id: str,
    nearest: Iterable[Sequence[object]],
    scores: Sequence[object],
) -> int:
    """`nearest` is as `vectors.nearest` gives it; `scores` is empty without references."""
    owner = {"report_id": report_id}
    database.replace_rows("retrieval_scores", owner, [scores] if scores else [])
    rows = ((rank, *chunk) for rank, chunk in enumerate(nearest, start=1))
    return database.replace_rows("retrieved_chunks", owner, rows)


def save_ranker_scores(database: Database, report_id: str, scores: Sequence[object]) -> int:
    rows = [scores] if scores else []
    return database.replace_rows("ranker_retrieval", {"report_id": report_id}, rows)


def retrieved_spans(database: Database, report_id: str) -> list[Span]:
    query = """
        select start_offset, end_offset from retrieved_chunks where report_id = :id order by rank
    """
    return [(start, end) for start, end in database.rows(query, id=report_id)]


class RetrievalMeans(NamedTuple):
    split: str | None
    reports: int
    precision: float
    mrr: float
    ndcg: float


def retrieval_by_split(database: Database, table: ScoresTable) -> list[RetrievalMeans]:
    return database.records(
        RetrievalMeans,
        f"""
        select split, count(*) as reports, avg(precision_at_k) as precision,
            avg(reciprocal_rank) as mrr, avg(ndcg) as ndcg
        from {table} join reports using (report_id)
        group by split order by split
        """,
    )
