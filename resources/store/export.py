"""Streams a table of the record to Parquet, for dbt. DuckDB's Postgres reader needs a download."""

from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from resources.postgres.database import Database

_BATCH_ROWS = 2000
# Columns of other types, such as arrays, are the pipeline's own and are left out.
_ARROW_TYPES = {
    "text": pa.string(),
    "json": pa.string(),
    "boolean": pa.bool_(),
    "smallint": pa.int32(),
    "integer": pa.int32(),
    "bigint": pa.int64(),
    "double precision": pa.float64(),
    "real": pa.float64(),
    "date": pa.date32(),
    "timestamp with time zone": pa.timestamp("us", tz="UTC"),
}


def export_table(database: Database, table: str, path: Path) -> None:
    described = database.rows(
        """
        select column_name, data_type from information_schema.columns
        where table_schema = :schema and table_name = :table order by ordinal_position
        """,
        schema=database.schema,
        table=table,
    )
    columns = {name: kind for name, kind in described if kind in _ARROW_TYPES}
    schema = pa.schema([(name, _ARROW_TYPES[kind]) for name, kind in columns.items()])
    wanted = ", ".join(
        f"{name}::text" if kind == "json" else name for name, kind in columns.items()
    )
    with (
        database.driver.cursor("export") as cursor,
        pq.ParquetWriter(path, schema, compression="none", write_statistics=False) as writer,
    ):
        cursor.execute(f"select {wanted} from {table}")
        while rows := cursor.fetchmany(_BATCH_ROWS):
            writer.write_batch(pa.record_batch(list(zip(*rows, strict=True)), schema=schema))
