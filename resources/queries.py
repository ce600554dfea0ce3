"""Reads `metrics.duckdb`. It needs neither Postgres nor Dagster, so it answers at once."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import duckdb

from pragsum.errors import UnavailableError, UsageError
from resources.home import Home


@dataclass(frozen=True)
class Answer:
    columns: list[str]
    types: list[str]
    rows: list[tuple[Any, ...]]


def query_warehouse(home: Home, query: str) -> Answer:
    if not home.metrics.exists():
        raise UsageError(
            f"There is no {home.metrics} yet. Make it with `pragsum run`, or name another home "
            "with --home."
        )
    return _ask(home.metrics, query)


def sample_table(file: Path, table: str) -> tuple[int, Answer]:
    """The number of its rows, and the first ones."""
    [(count,)] = _ask(file, f"select count(*) from {table}").rows
    return count, _ask(file, f"select * from {table} limit 10")


def _ask(file: Path, query: str) -> Answer:
    try:
        offline: dict[str, Any] = {"autoinstall_known_extensions": False}
        connection = duckdb.connect(file.resolve(), read_only=True, config=offline)
    except duckdb.Error as error:
        raise UnavailableError(
            f"{file} can't be opened. If another program holds it for writing, close that, "
            f"or reopen it read-only; else delete it, and `pragsum run` makes it anew. {error}"
        ) from None
    with connection:
        try:
            result = connection.execute(query)
            if result is None:
                raise UsageError("The query is empty. Try: SHOW TABLES")
            described = result.description or []
            return Answer(
                [column[0] for column in described],
                [str(column[1]) for column in described],
                result.fetchall(),
            )
        except duckdb.Error as error:
            raise UsageError(str(error)) from None
