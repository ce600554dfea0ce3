"""The results of the retrieval study. Every run's are kept."""

from collections.abc import Iterable, Sequence
from datetime import UTC, datetime
from typing import NamedTuple

from pragsum.corpus.rules import why_not_learn
from pragsum.errors import UsageError
from pragsum.settings.learning import Study
from resources.postgres.database import Database
from resources.store import references

HEADER = ("factor", "value", "k", "precision@k", "MRR", "NDCG")


def save(database: Database, run_id: str, rows: Iterable[Sequence[object]]) -> None:
    """Each row has the table's columns from `factor` to `reports`."""
    now = datetime.now(UTC)
    numbered = ((position, *row, now) for position, row in enumerate(rows, start=1))
    database.replace_rows("study_results", {"run_id": run_id}, numbered)


class TrialResult(NamedTuple):
    run_id: str
    position: int
    factor: str
    value: str
    split_references: bool
    cleaning: bool
    chunking: str
    chunk_size: int
    k: int
    embedder: str
    precision_at_k: float
    reciprocal_rank: float
    ndcg: float
    training_reports: int
    split: str
    reports: int
    finished_at: datetime


def of_run(database: Database, run_id: str) -> list[TrialResult]:
    return database.records(
        TrialResult, "select * from study_results where run_id = :id order by position", id=run_id
    )


def shown(rows: Iterable[TrialResult]) -> list[tuple[object, ...]]:
    return [(r.factor, r.value, r.k, r.precision_at_k, r.reciprocal_rank, r.ndcg) for r in rows]


class JudgedReport(NamedTuple):
    report_id: str
    language: str | None


def samples(
    database: Database, settings: Study
) -> tuple[list[references.TrainingReport], list[JudgedReport]]:
    """The reports to learn from, and those to judge on. Both are sampled by their hashes."""
    train = [row for row in references.examples(database) if row.split == "train"]
    train = train[: settings.training_reports]
    if obstacle := why_not_learn([row.relevant for row in train]):
        raise UsageError(f"{obstacle}, so there is nothing to study. Add references that quote.")
    judged = database.records(
        JudgedReport,
        """
        select distinct on (text_hash) report_id, language from reports
        where split = :split and preset = 'report' and text_hash not in (
                select text_hash from reports where report_id = any(cast(:seen as text[]))
            )
            and report_id in (select report_id from reference_summaries)
        order by text_hash, report_id limit :count
        """,
        split=settings.split,
        seen=[row.report_id for row in train],
        count=settings.reports,
    )
    if not judged:
        raise UsageError(
            f"No report of the {settings.split} split has references, so there is nothing to judge "
            "on. Add some, or name the other split in study.split."
        )
    return train, judged
