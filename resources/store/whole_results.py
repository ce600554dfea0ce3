"""Reads a report's brief or statements, each of which its table holds whole as JSON."""

from dataclasses import replace
from typing import TYPE_CHECKING, TypeVar

import msgspec

from resources.postgres.database import Database
from resources.store import reports

if TYPE_CHECKING:
    from pragsum.briefs.model import Brief
    from pragsum.figures.model import Statements

Result = TypeVar("Result", "Brief", "Statements")


def load_whole(database: Database, table: str, kind: type[Result], report_id: str) -> Result | None:
    """With the company and period that the user has given the report, if any."""
    content = database.scalar(f"select content from {table} where report_id = :id", id=report_id)
    if content is None:
        return None
    report, stored = reports.describe(database, report_id), msgspec.json.decode(content, type=kind)
    return replace(stored, company=report.company, period_end=report.period_end)
