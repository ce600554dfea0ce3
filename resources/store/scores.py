"""Summaries' scores."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from pragsum.metrics.registry import FAMILY_OF, METRICS
from resources.postgres.database import Database

if TYPE_CHECKING:
    from pragsum.metrics.model import Score


class ScoredSummary(NamedTuple):
    summary_id: int
    text: str
    # What its scores in the group were made from, if it has any.
    made_from: str | None


def summaries_of(database: Database, report_id: str, group: str) -> list[ScoredSummary]:
    """The report's current summaries."""
    return database.records(
        ScoredSummary,
        """
        select summaries.summary_id, text, made_from
        from summaries
        left join scorings on scorings.summary_id = summaries.summary_id and metric_group = :group
        where report_id = :id and replaced_at is null
        order by summaries.summary_id
        """,
        id=report_id,
        group=group,
    )


class ScoringBasis(NamedTuple):
    text_hash: str
    language: str | None
    split: str | None
    # Of its references.
    hashes: list[str]


def basis(database: Database, report_id: str) -> ScoringBasis:
    query = """
        select text_hash, language, split, array(
            select text_hash from reference_summaries where report_id = :id order by 1
        ) as hashes
        from reports where report_id = :id
    """
    return database.records(ScoringBasis, query, id=report_id)[0]


def save_scores(database: Database, scored: Mapping[int, Mapping[str, "Score"]]) -> int:
    """By summary and metric. Gives the number of rows that changed."""
    rows = [(key, *each) for key, scores in scored.items() for each in scores.items()]
    return database.execute(
        """
        insert into scores (summary_id, metric, value, reason, note)
        select * from unnest(
            cast(:ids as bigint[]), cast(:metrics as text[]), cast(:values as double precision[]),
            cast(:reasons as text[]), cast(:notes as text[])
        )
        on conflict (summary_id, metric) do update
        set value = excluded.value, reason = excluded.reason, note = excluded.note
        where (scores.value, scores.reason, scores.note)
            is distinct from (excluded.value, excluded.reason, excluded.note)
        """,
        ids=[key for key, _, _ in rows],
        metrics=[metric for _, metric, _ in rows],
        values=[score.value for _, _, score in rows],
        reasons=[score.reason for _, _, score in rows],
        notes=[score.note for _, _, score in rows],
    )


def record_scorings(database: Database, group: str, made_from: Mapping[int, str]) -> None:
    database.execute(
        """
        insert into scorings (summary_id, made_from, metric_group)
        select *, :group from unnest(cast(:ids as bigint[]), cast(:hashes as text[]))
        on conflict (summary_id, metric_group) do update set made_from = excluded.made_from
        """,
        group=group,
        ids=list(made_from),
        hashes=list(made_from.values()),
    )


def define_metrics(database: Database, metrics: Sequence[str], groups: Sequence[str]) -> int:
    """Lists the metrics that are on, and deletes the scores of any other."""
    database.execute("delete from metric_definitions")
    for name in metrics:
        database.execute(
            "insert into metric_definitions values (:name, :family, :better, :needs, :description)",
            name=name,
            family=FAMILY_OF[name].name,
            better=METRICS[name].better,
            needs=FAMILY_OF[name].needs,
            description=METRICS[name].description,
        )
    database.execute("delete from scorings where metric_group <> all(:on)", on=list(groups))
    return database.execute("delete from scores where metric <> all(:on)", on=list(metrics))


class MeanScore(NamedTuple):
    preset: str
    method: str
    metric: str
    value: float
    summaries: int


def test_means(database: Database, metrics: Sequence[str]) -> list[MeanScore]:
    return database.records(
        MeanScore,
        """
        select summaries.preset, method, metric, avg(value) as value, count(*) as summaries
        from reports join summaries using (report_id) join scores using (summary_id)
        where split = 'test' and replaced_at is null and metric = any(:metrics)
            and value is not null
        group by 1, 2, 3 order by 1, 3, 4 desc
        """,
        metrics=list(metrics),
    )
