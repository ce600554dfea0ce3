"""Streams a table of the record to CSV, for DuckDB, whose Postgres reader needs a download."""

from pathlib import Path

from resources.postgres.database import Database
from resources.store.table_changes import Scope, report_column

# Columns of other types, such as arrays, are the pipeline's own and are left out.
_DUCKDB_TYPES = {
    "text": "varchar",
    "json": "varchar",
    "boolean": "boolean",
    "smallint": "integer",
    "integer": "integer",
    "bigint": "bigint",
    "double precision": "double",
    "real": "double",
    "date": "date",
    "timestamp with time zone": "timestamptz",
}
_OF_REPORTS = {
    "report_id": "where report_id = any(%s)",
    "summary_id": """
        where summary_id in (select summary_id from summaries where report_id = any(%s))
    """,
}


def export_table(database: Database, table: str, path: Path, scope: Scope) -> dict[str, str]:
    """Gives DuckDB's type of each column. A table that belongs to no report is written whole."""
    described = database.rows(
        """
        select attname::text, atttypid::regtype::text from pg_attribute
        where attrelid = to_regclass(:table) and attnum > 0 order by attnum
        """,
        table=table,
    )
    columns = {name: _DUCKDB_TYPES[kind] for name, kind in described if kind in _DUCKDB_TYPES}
    owner = None if scope is None else report_column(database, table)
    condition, values = (_OF_REPORTS[owner], [sorted(scope or ())]) if owner else ("", None)
    wanted = ", ".join(f'"{name}"' for name in columns)
    query = f"copy (select {wanted} from {table} {condition}) to stdout (format csv, force_quote *)"
    # Whatever the server's own defaults, dates are ISO and floats keep every digit.
    database.execute(
        "select set_config('datestyle', 'iso', true), set_config('extra_float_digits', '3', true)"
    )
    with (
        database.driver.cursor() as cursor,
        cursor.copy(query, values) as rows,
        path.open("wb") as file,
    ):
        file.writelines(rows)
    return columns
