"""Key figures and warnings."""

from collections.abc import Iterable, Sequence
from dataclasses import astuple
from typing import Any

from pragsum.summary import Figure, RedFlag
from resources.postgres.database import Database


def save_figures(database: Database, report_id: str, figures: dict[str, Figure | None]) -> int:
    not_found = (None,) * 5
    rows = ((name, *(astuple(found) if found else not_found)) for name, found in figures.items())
    return database.replace_rows("key_figures", {"report_id": report_id}, rows)


def save_warnings(database: Database, report_id: str, warnings: Iterable[RedFlag]) -> int:
    rows = ((position, *astuple(warning)) for position, warning in enumerate(warnings, start=1))
    return database.replace_rows("warnings", {"report_id": report_id}, rows)


def figures(database: Database, report_id: str) -> dict[str, Figure | None]:
    query = """
        select figure, value, prior, currency, page, label from key_figures where report_id = :id
    """
    found = database.rows(query, id=report_id)
    return {name: None if value is None else Figure(value, *rest) for name, value, *rest in found}


def warnings(database: Database, report_id: str) -> tuple[RedFlag, ...]:
    query = "select kind, text, page from warnings where report_id = :id order by position"
    return tuple(database.records(RedFlag, query, id=report_id))


def warned_in_run(database: Database, run_id: str, kinds: Sequence[str]) -> list[tuple[str, str]]:
    """Each company whose report that run read, with each of its warnings of these kinds."""
    query = """
        select concat_ws(', ', coalesce(company, report_id), fiscal_year), kind
        from warnings join reports using (report_id) join lineage using (report_id)
        where task = 'key_figures' and lineage.run_id = :run_id and kind = any(:kinds)
        order by 1, position
    """
    return [(name, kind) for name, kind in database.rows(query, run_id=run_id, kinds=list(kinds))]


def totals(database: Database) -> list[tuple[Any, ...]]:
    """The name of each figure and kind of warning, and the number of reports that have it."""
    return database.rows(
        """
        select figure as name, count(value) as reports from key_figures group by figure
        union all
        select kind, count(*) from warnings group by kind
        order by name
        """
    )
