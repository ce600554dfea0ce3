"""The statistics of reports that have references, and which of them a filter excludes."""

from collections.abc import Mapping
from dataclasses import asdict, fields
from typing import Any

from pragsum.corpus_statistics import PairStatistics
from resources.postgres.database import Database


def delete(database: Database, report_id: str) -> int:
    return database.execute("delete from corpus_statistics where report_id = :id", id=report_id)


def save(database: Database, report_id: str, pair: PairStatistics) -> int:
    statistics = asdict(pair)
    return database.execute(
        f"""
        insert into corpus_statistics (report_id, {", ".join(statistics)})
        values (:report_id, {", ".join(f":{name}" for name in statistics)})
        on conflict (report_id) do update
        set {", ".join(f"{name} = excluded.{name}" for name in statistics)}
        """,
        report_id=report_id,
        **statistics,
    )


def statistics(database: Database) -> dict[str, dict[str, PairStatistics]]:
    """By preset and report. Of copies, one outside the test split comes first."""
    columns = ", ".join(f"corpus.{field.name}" for field in fields(PairStatistics))
    query = f"""
        select preset, report_id, {columns}
        from corpus_statistics as corpus join reports using (report_id)
        order by split is not distinct from 'test', report_id collate "C"
    """
    found: dict[str, dict[str, PairStatistics]] = {}
    for preset, report_id, *values in database.rows(query):
        found.setdefault(preset, {})[report_id] = PairStatistics(*values)
    return found


def exclude(database: Database, settings: Mapping[str, str]) -> int:
    """Marks these reports, each with the setting that excludes it, and clears all others."""
    return database.execute(
        """
        update corpus_statistics set excluded_by = wanted.setting
        from (
            select report_id, setting from corpus_statistics
            left join unnest(cast(:ids as text[]), cast(:settings as text[]))
                as given (report_id, setting) using (report_id)
        ) as wanted
        where wanted.report_id = corpus_statistics.report_id
            and excluded_by is distinct from wanted.setting
        """,
        ids=list(settings),
        settings=list(settings.values()),
    )


def means(database: Database) -> list[tuple[Any, ...]]:
    """By preset and language: how many reports are kept and excluded, and the means of the kept."""
    return database.rows(
        """
        select preset, reports.language,
            count(*) filter (where excluded_by is null) as kept, count(excluded_by) as excluded,
            cast(avg(corpus.words) filter (where excluded_by is null) as integer) as words,
            cast(avg(reference_words) filter (where excluded_by is null) as integer)
                as reference_words,
            avg(compression) filter (where excluded_by is null) as compression
        from corpus_statistics as corpus join reports using (report_id)
        group by 1, 2 order by 1, 2
        """
    )
