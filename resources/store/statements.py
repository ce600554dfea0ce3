"""Reports' statements, their lines and their figures."""

from dataclasses import astuple

import msgspec

from pragsum.figures.model import Statements
from resources.postgres.database import Database
from resources.store.whole_results import load_whole

_NOT_FOUND = (None,) * 5


def save(database: Database, report_id: str, read: Statements | None) -> int:
    """None deletes them. Gives the number of rows changed."""
    owner = {"report_id": report_id}
    wholes, figures, lines = [], [], []
    if read:
        about = read.is_annual, read.industry, read.weeks, read.prior_weeks
        wholes = [(msgspec.json.encode(read), *about, read.net_profit_includes_minorities)]
        figures = [
            (name, *(astuple(figure) if figure else _NOT_FOUND), read.missing.get(name))
            for name, figure in read.figures.items()
        ]
        lines = list(map(astuple, read.rows()))
    return (
        database.replace_rows("statements", owner, wholes)
        + database.replace_rows("statement_figures", owner, figures)
        + database.replace_rows("statement_lines", owner, lines)
    )


def load(database: Database, report_id: str) -> Statements | None:
    return load_whole(database, "statements", Statements, report_id)


def reports_by_figure(database: Database) -> dict[str, int]:
    """How many reports have each figure."""
    query = "select figure, count(value) from statement_figures group by figure order by figure"
    return dict(database.rows(query))
