"""Readies a new connection: its settings, pgvector, and the home's schema, by the migrations."""

import json
from collections.abc import Mapping
from typing import TYPE_CHECKING

from sqlalchemy.exc import DBAPIError

from pragsum.errors import UnavailableError
from resources.postgres.errors import URL_VARIABLE, cause_of
from resources.support.bundled import bundled_path

if TYPE_CHECKING:
    from resources.postgres.database import Database

# The first with halfvec.
_OLDEST_PGVECTOR = (0, 7)


def prepare(database: "Database", session: Mapping[str, object]) -> None:
    database.execute(
        "select set_config(name, value, false) "
        "from json_each_text(cast(:wanted as json)) as wanted (name, value) "
        "where current_setting(name, true) is not null",
        wanted=json.dumps(session),
    )
    # Two homes, or two processes of one, may get here at once.
    database.execute("select pg_advisory_xact_lock(hashtext('pragsum migrations'))")
    vector_schema = _ensure_pgvector(database)
    for schema in (database.schema, f"{database.schema}_dagster"):
        try:
            if database.scalar("select to_regnamespace(:schema)", schema=schema) is None:
                database.execute(f"create schema {schema}")
        except DBAPIError as error:
            raise UnavailableError(
                f"The schema {schema} can't be made ({cause_of(error)}). Have an administrator "
                "run: GRANT CREATE ON DATABASE <database> TO <user>."
            ) from None
    database.execute(f"set search_path = {database.schema}, {vector_schema}")
    _migrate(database)


def _ensure_pgvector(database: "Database") -> str:
    try:
        database.execute("create extension if not exists vector")
    except DBAPIError as error:
        raise UnavailableError(
            f"The Postgres server lacks pgvector ({cause_of(error)}). Install pgvector on it and "
            "have an administrator run CREATE EXTENSION vector in this database, or unset "
            f"{URL_VARIABLE} to use the home's own server."
        ) from None
    if (version := pgvector_version(database)) < _OLDEST_PGVECTOR:
        raise UnavailableError(
            f"The server's pgvector is {'.'.join(map(str, version))}, and pragsum needs 0.7 or "
            "later. Upgrade it, and run ALTER EXTENSION vector UPDATE."
        )
    query = "select extnamespace::regnamespace::text from pg_extension where extname = 'vector'"
    return str(database.scalar(query))


def pgvector_version(database: "Database") -> tuple[int, ...]:
    version = database.scalar("select extversion from pg_extension where extname = 'vector'")
    return tuple(map(int, version.split(".")))


def _migrate(database: "Database") -> None:
    table = f"{database.schema}.migrations"
    database.execute(f"create table if not exists {table} (name text primary key)")
    applied = set(database.column(f"select name from {table}"))
    scripts = {path.name: path for path in sorted(bundled_path("sql").glob("migrations/*.sql"))}
    if applied - scripts.keys():
        raise UnavailableError("A later pragsum has written to this home. Upgrade pragsum.")
    for name, script in scripts.items():
        if name not in applied:
            database.driver.execute(script.read_bytes())
            database.execute(f"insert into {table} values (:name)", name=name)
