"""Reads `metrics.duckdb`. It needs neither Postgres nor Dagster, so it answers at once."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import duckdb

from pragsum.errors import UnavailableError, UsageError
from resources.home.layout import Home


@dataclass(frozen=True)
class Answer:
    columns: list[str]
    types: list[str]
    rows: list[tuple[Any, ...]]


@dataclass(frozen=True)
class Reader:
    """One published file, which stays the same however long it is open."""

    connection: duckdb.DuckDBPyConnection

    def ask(self, query: str) -> Answer:
        try:
            result = self.connection.execute(query)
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

    def has(self, table: str) -> bool:
        """A file that an earlier release published lacks some, until the next run."""
        return (table,) in self.ask("select table_name from duckdb_tables()").rows

    def why_no_leaderboard(self) -> str | None:
        if not self.has("leaderboard_status"):
            return None
        rows = self.ask("select reason from leaderboard_status where is_empty").rows
        return f"The leaderboard is empty. {rows[0][0]}" if rows else None


@contextmanager
def open_warehouse(home: Home) -> Iterator[Reader]:
    if not home.metrics.exists():
        raise UsageError(
            f"There is no {home.metrics} yet. Make it with `pragsum run`, or name another home "
            "with --home."
        )
    with _connect(home.metrics) as connection:
        yield Reader(connection)


def query_warehouse(home: Home, query: str) -> Answer:
    with open_warehouse(home) as reader:
        return reader.ask(query)


def _connect(file: Path) -> duckdb.DuckDBPyConnection:
    published = file.resolve()
    try:
        offline: dict[str, Any] = {"autoinstall_known_extensions": False}
        return duckdb.connect(published, read_only=True, config=offline)
    except duckdb.Error as error:
        if file.resolve() != published:
            # A run has published another just now, and taken that one away.
            return _connect(file)
        raise UnavailableError(
            f"{file} can't be opened. If another program holds it for writing, close that, "
            f"or reopen it read-only; else delete it, and `pragsum run` makes it anew. {error}"
        ) from None
