"""A home's Dagster instance, whose storage is in the home's Postgres."""

import os
from pathlib import Path

import dagster as dg

from pragsum.runtime.atomic import write_text
from resources.dagster_internals import storage
from resources.home.layout import Home
from resources.postgres.database import Database
from resources.store import dagster_storage, locks


def dagster_folder(home: Home) -> Path:
    return home.state / "dagster"


def open_instance(home: Home, database: Database) -> dg.DagsterInstance:
    """Makes or upgrades its tables, and sets this process and those that it starts to use it."""
    _point_dagster_at(home, database)
    locks.take(database, locks.DAGSTER_STORAGE)
    if (completed_by := dagster_storage.completed_by(database)) is None:
        storage.drop_tables_if_unused(database)
    database.commit()
    instance = dg.DagsterInstance.get()
    if completed_by != dg.__version__:
        if completed_by:
            storage.upgrade_tables(instance)
        storage.create_tables(instance)
        dagster_storage.mark_completed(database, dg.__version__)
        database.commit()
    locks.release(database, locks.DAGSTER_STORAGE)
    database.commit()
    return instance


def _point_dagster_at(home: Home, database: Database) -> None:
    wanted = storage.CONFIG_FILE.read_text("utf-8")
    copy = dagster_folder(home) / "dagster.yaml"
    if not copy.exists() or copy.read_text("utf-8") != wanted:
        write_text(copy, wanted)
    # A crash may lose a log's last moments. The record's own commits do wait for the disk.
    options = f"-csearch_path={database.schema}_dagster -csynchronous_commit=off"
    # Dagster's storage works with no other driver.
    url = database.url.update_query_dict({"options": options}).set(drivername="postgresql+psycopg2")
    os.environ.update(
        DAGSTER_HOME=str(copy.parent),
        PRAGSUM_DAGSTER_STORAGE=url.render_as_string(hide_password=False),
        PRAGSUM_HOME=str(home.root),
    )
