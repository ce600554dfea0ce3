"""Brings the marts in one DuckDB file up to date with the record, and runs their tests."""

import glob
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import duckdb

from resources.postgres.database import Database
from resources.store.export import export_table
from resources.store.table_changes import Scope, union
from resources.warehouse.compiling import DataTest, Model, Query, WarehouseError
from resources.warehouse.queries import Answer, Reader

# For more reports than this, building a mart whole is about as quick.
_MOST_PATCHED = 2000
# A draft is thrown away after a crash, so it needs no write-ahead log.
_NO_LOG = "recovery_mode no_wal_writes"
_CSV_FORMAT = """
    auto_detect = false, header = false, delim = ',', quote = '"', escape = '"', new_line = '\\n',
    allow_quoted_nulls = false, parallel = false
"""
_SHORTEST_LINE_LIMIT = 1 << 16
_LONGEST_LINE_LIMIT = 1 << 27


@dataclass(frozen=True)
class Built:
    rows_changed: int
    # The tables of the record, and the marts, whose change it was built for.
    changed_inputs: list[str]
    # The reports whose rows changed.
    scope: Scope


@dataclass
class Builder:
    connection: duckdb.DuckDBPyConnection
    record: Database
    scratch: Path
    changed_sources: dict[str, Scope]
    built: dict[str, Built] = field(default_factory=dict)
    _exported: dict[str, Scope] = field(default_factory=dict)

    def create(self, model: Model) -> None:
        self._export(model, None)
        count = self._count(f"create table {model.name} as ({model.sql}\n)")
        comments = [f"comment on table {model.name} is {_literal(model.description)}"] + [
            f'comment on column {model.name}."{column}" is {_literal(description)}'
            for column, description in model.columns.items()
        ]
        self.connection.execute(";".join(comments))
        self.built[model.name] = Built(count, [], None)

    def update(self, model: Model) -> None:
        """Does nothing unless one of its inputs changed."""
        inputs = self._changed_inputs(model)
        if not inputs:
            return
        scope = _if_few(union(scope for _, scope in inputs)) if model.by_report else None
        self._export(model, scope)
        chosen = _condition(scope)
        is_new = scope and not self._count(f"select count(*) from {model.name} where {chosen}")
        rows_changed, reports = (self._add if is_new else self._replace)(model, chosen)
        self.built[model.name] = Built(rows_changed, sorted({name for name, _ in inputs}), reports)

    def built_anew(self) -> set[str]:
        """The marts that were created, or whose rows changed."""
        return {
            name for name, one in self.built.items() if one.rows_changed or not one.changed_inputs
        }

    def test(self, tests: Iterable[DataTest], marts: Collection[str]) -> dict[DataTest, int]:
        """The number of rows that fail each test of these marts, or of any input that changed."""
        failing = {}
        for test in tests:
            if test.mart in marts or self._changed_inputs(test):
                self._export(test, None)
                built = self.built.get(test.mart)
                scope = built.scope if built and test.by_report and not test.only_warns else None
                # A mart with no changed rows is tested whole, as someone has asked for it.
                chosen = _condition(_if_few(scope or None))
                failing[test] = self._count(f"select count(*) from ({test.sql}\n) where {chosen}")
        return failing

    def sample(self, mart: str) -> tuple[int, Answer]:
        """The number of its rows, and the last ones, which are the newest, from the last up."""
        count = self._count(f"select count(*) from {mart}")
        # As text, since DuckDB needs another library to give Python a time with a zone.
        shown = Reader(self.connection).ask(
            f"select columns(*)::varchar from (from {mart} limit 10 offset {max(count - 10, 0)})"
        )
        types = [str(kind) for kind in self.connection.table(mart).types]
        return count, Answer(shown.columns, types, shown.rows[::-1])

    def _changed_inputs(self, query: Query) -> list[tuple[str, Scope]]:
        marts = {name: self.built[name] for name in query.marts & self.built.keys()}
        return [
            *(
                (name, scope)
                for name, scope in self.changed_sources.items()
                if name in query.sources
            ),
            *((name, built.scope) for name, built in marts.items() if built.rows_changed),
        ]

    def _add(self, model: Model, chosen: str) -> tuple[int, Scope]:
        """For reports that have no rows yet, and so nothing to compare with."""
        added = self.connection.execute(
            f"insert into {model.name} from ({model.sql}\n) where {chosen} returning report_id"
        ).fetchall()
        return len(added), frozenset(report_id for (report_id,) in added)

    def _replace(self, model: Model, chosen: str) -> tuple[int, Scope]:
        self.connection.execute(
            f"create or replace temp table new_rows as from ({model.sql}\n) where {chosen}"
        )
        rows_changed, reports = self._compare(model, f"from {model.name} where {chosen}")
        if rows_changed:
            self.connection.execute(
                f"delete from {model.name} where {chosen}; insert into {model.name} from new_rows"
            )
        return rows_changed, reports

    def _compare(self, model: Model, old_rows: str) -> tuple[int, Scope]:
        """How many rows differ from `new_rows`, and for which reports."""
        report = "report_id" if "report_id" in model.columns else "null"
        [(added, deleted, reports)] = self.connection.execute(
            f"""
            with differences as (
                select * exclude (_sign), sum(_sign) as surplus from (
                    select *, 1 as _sign from new_rows union all select *, -1 {old_rows}
                )
                group by all having surplus <> 0
            )
            select sum(greatest(surplus, 0)), sum(greatest(-surplus, 0)), list(distinct {report})
            from differences
            """
        ).fetchall()
        reports = reports or []
        return max(added or 0, deleted or 0), None if None in reports else frozenset(reports)

    def _export(self, query: Query, scope: Scope) -> None:
        """Makes the views that the dbt project names as its sources."""
        for table in sorted(query.sources):
            if table in self._exported and self._exported[table] in (None, scope):
                continue
            path = self.scratch / f"{table}.{len(self.built)}.csv"
            columns = export_table(self.record, table, path, scope)
            # DuckDB takes a buffer of many times this, so a small file gets a small limit.
            longest = min(max(path.stat().st_size + 1, _SHORTEST_LINE_LIMIT), _LONGEST_LINE_LIMIT)
            self.connection.execute(
                f"""
                create or replace temp view record_{table} as from read_csv(
                    {_literal(glob.escape(str(path)))},
                    columns = {columns}, max_line_size = {longest},
                    buffer_size = {2 * longest}, {_CSV_FORMAT}
                )
                """
            )
            self._exported[table] = scope

    def _count(self, statement: str) -> int:
        return int(self.connection.execute(statement).fetchall()[0][0])


@contextmanager
def open_draft(file: Path, scratch: Path) -> Iterator[duckdb.DuckDBPyConnection]:
    """Opens the file under the name that dbt's SQL has for it."""
    config: dict[str, Any] = {
        "autoinstall_known_extensions": False,
        # Every DuckDB 1.x client can open this format, which takes more space for long text.
        "storage_compatibility_version": "v1.0.0",
        "temp_directory": str(scratch / "spill"),
    }
    try:
        with duckdb.connect(config=config) as connection:
            connection.execute(f"attach {_literal(str(file))} as metrics ({_NO_LOG}); use metrics")
            yield connection
            connection.execute("checkpoint metrics")
    except duckdb.Error as error:
        # The lines after the first may quote a report, and Dagster keeps this message.
        cause = str(error).partition("\n")[0]
        raise WarehouseError(
            f"The tables could not be built, so metrics.duckdb stays as it was. {cause}"
        ) from None


def _if_few(scope: Scope) -> Scope:
    return None if scope and len(scope) > _MOST_PATCHED else scope


def _condition(scope: Scope) -> str:
    return "true" if scope is None else f"report_id in ({', '.join(map(_literal, scope))})"


def _literal(text: str) -> str:
    return "'" + text.replace("'", "''") + "'"
