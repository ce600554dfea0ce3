"""Gives a brief in a home its "Since last year"."""

from dataclasses import replace

from pragsum.briefs.model import Brief
from pragsum.changes.view import since_last_year
from resources.postgres.database import Database
from resources.store import changes


def with_since(database: Database, report_id: str, brief: Brief) -> Brief:
    """The brief stays as it is if the report was compared with none before it."""
    found = changes.comparison(database, report_id)
    return brief if found is None else replace(brief, since=since_last_year(found))
