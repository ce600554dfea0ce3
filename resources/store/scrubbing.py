"""Clears what deleted rows leave behind: in tables' free space and the WAL."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager

from resources.postgres.database import Database

_LONG_LOG_BYTES = 2**18


def rewrite_tables(database: Database, changed: Collection[str], memory_mb: int) -> None:
    """A table with an HNSW index is slow to rewrite, and is left alone unless it changed."""
    tables = database.rows(
        """
        select tables.oid::regclass::text as name, exists (
            select from pg_index
            join pg_class as indexes on indexes.oid = indexrelid
            join pg_am on pg_am.oid = indexes.relam
            where indrelid = tables.oid and amname = 'hnsw'
        ) as has_graph
        from pg_class as tables
        where relkind = 'r'
            and relnamespace in (to_regnamespace(:schema), to_regnamespace(:schema || '_dagster'))
        """,
        schema=database.schema,
    )
    with _outside_transactions(database):
        database.execute(f"set maintenance_work_mem = '{memory_mb}MB'")
        database.execute("set max_parallel_maintenance_workers = 0")
        for table, has_graph in tables:
            if table in changed or not has_graph:
                database.execute(f"vacuum (full, analyze) {table}")
        database.execute("reset maintenance_work_mem; reset max_parallel_maintenance_workers")


def scrub_private_server(database: Database) -> None:
    """Clears Postgres's samples of column values, and the WAL. Both need a superuser."""
    with _outside_transactions(database):
        database.execute("delete from pg_statistic")
        database.execute("vacuum full pg_statistic")
        database.execute("analyze")
        # A used segment is kept for reuse, bytes and all. A switch fills one up with zeros.
        # The first switch may add a segment, so they are counted after it.
        _switch_segment(database)
        for _ in range(database.scalar("select count(*) + 1 from pg_ls_waldir()")):
            _switch_segment(database)


def _switch_segment(database: Database) -> None:
    database.execute("select pg_current_xact_id()")
    database.execute("select pg_switch_wal()")
    database.execute("checkpoint")


def compact_logs(database: Database) -> None:
    """A large run leaves them full of deleted rows, which each later plan would have to pass.

    The home's own Postgres seldom runs for long enough to clear those by itself.
    """
    for log in ("lineage_changes", "table_changes"):
        if database.scalar("select pg_relation_size(to_regclass(:log))", log=log) > _LONG_LOG_BYTES:
            with _outside_transactions(database):
                database.execute(f"vacuum (full, skip_locked) {log}")
                database.commit()
    database.commit()


@contextmanager
def _outside_transactions(database: Database) -> Iterator[None]:
    database.commit()
    database.driver.autocommit = True
    try:
        yield
    finally:
        database.driver.autocommit = False
