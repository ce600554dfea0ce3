"""Whether Dagster has made all of its tables, which it does one by one, in no transaction."""

from resources.postgres.database import Database


def completed_by(database: Database) -> str | None:
    """The version of Dagster that last completed them."""
    version: str | None = database.scalar("select version from dagster_storage")
    return version


def mark_completed(database: Database, version: str) -> None:
    database.execute("delete from dagster_storage")
    database.execute("insert into dagster_storage values (:version)", version=version)
