"""The state of Dagster's own tables, which it makes one by one and in no transaction."""

from resources.postgres.database import Database


def completed_by(database: Database) -> str | None:
    """The version of Dagster."""
    version: str | None = database.scalar("select version from dagster_storage")
    return version


def mark_completed(database: Database, version: str) -> None:
    database.execute("delete from dagster_storage")
    database.execute("insert into dagster_storage values (:version)", version=version)


def drop_if_unused(database: Database) -> None:
    """Dagster would take the few tables that a killed first run left for all of them."""
    schema = f"{database.schema}_dagster"
    query = "select tablename from pg_tables where schemaname = :schema"
    tables = database.column(query, schema=schema)
    if "runs" not in tables or not database.scalar(f"select exists (select from {schema}.runs)"):
        for table in tables:
            database.execute(f'drop table if exists {schema}."{table}" cascade')
