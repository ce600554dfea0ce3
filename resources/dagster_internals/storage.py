"""An instance's configuration, its tables in Postgres and its connections to them."""

import logging
from functools import cache
from pathlib import Path
from typing import Any

import dagster as dg
from dagster_postgres.utils import DagsterPostgresException

from resources.postgres.database import Database

# It names two classes by their private modules.
CONFIG_FILE = Path(__file__).with_name("dagster.yaml")
# Raised once Dagster has given up connecting.
StorageError = DagsterPostgresException


def create_tables(instance: dg.DagsterInstance) -> None:
    """Dagster makes each of its three storages' tables when that storage is first read."""
    instance.all_instigator_state()
    instance.get_run_records(limit=1)
    instance.get_asset_keys(limit=1)


def upgrade_tables(instance: dg.DagsterInstance) -> None:
    instance.upgrade()


def drop_tables_if_unused(database: Database) -> None:
    """If a run was killed while making them, Dagster would never make those that are missing."""
    schema = f"{database.schema}_dagster"
    query = "select tablename from pg_tables where schemaname = :schema"
    tables = database.column(query, schema=schema)
    if "runs" not in tables or not database.scalar(f"select exists (select from {schema}.runs)"):
        for table in tables:
            database.execute(f'drop table if exists {schema}."{table}" cascade')


def pool_connections(instance: dg.DagsterInstance, *, timeout_ms: int = 0, spare: int = 4) -> None:
    """Without this, Dagster connects anew for each event and each query."""
    instance.optimize_for_webserver(timeout_ms, pool_recycle=3600, max_overflow=spare)
    # Dagster would also ask the catalog for tables and columns at each event of an asset.
    events: Any = instance.event_log_storage
    events.has_asset_key_col = cache(events.has_asset_key_col)
    events.has_table = cache(events.has_table)
    runs: Any = instance.run_storage
    runs.has_run_stats_index_cols = cache(runs.has_run_stats_index_cols)


def is_retry_message(record: logging.LogRecord) -> bool:
    """Dagster logs one to the root logger for each failed try to connect."""
    return "database connection" in str(record.msg)
