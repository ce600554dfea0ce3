"""Readies a new connection: its settings, pgvector, and the home's schema, by the migrations."""

import json
from collections.abc import Mapping

from sqlalchemy import Connection, text
from sqlalchemy.exc import DBAPIError

from pragsum.errors import UnavailableError
from resources.postgres.errors import URL_VARIABLE, cause_of
from resources.support.bundled import bundled_path

# The first with halfvec.
_OLDEST_PGVECTOR = (0, 7)


def prepare(connection: Connection, schema: str, session: Mapping[str, object]) -> None:
    configure = """
        select set_config(name, value, false)
        from json_each_text(cast(:wanted as json)) as wanted (name, value)
        where current_setting(name, true) is not null
    """
    connection.execute(text(configure), {"wanted": json.dumps(session)})
    # Two homes, or two processes of one, may get here at once.
    connection.execute(text("select pg_advisory_xact_lock(hashtext('pragsum migrations'))"))
    vector_schema = _ensure_pgvector(connection)
    for name in (schema, f"{schema}_dagster"):
        try:
            if connection.scalar(text("select to_regnamespace(:name)"), {"name": name}) is None:
                connection.execute(text(f"create schema {name}"))
        except DBAPIError as error:
            raise UnavailableError(
                f"The schema {name} can't be made ({cause_of(error)}). Have an administrator "
                "run: GRANT CREATE ON DATABASE <database> TO <user>."
            ) from None
    connection.execute(text(f"set search_path = {schema}, {vector_schema}"))
    _migrate(connection, schema)


def _ensure_pgvector(connection: Connection) -> str:
    try:
        connection.execute(text("create extension if not exists vector"))
    except DBAPIError as error:
        raise UnavailableError(
            f"The Postgres server lacks pgvector ({cause_of(error)}). Install pgvector on it and "
            "have an administrator run CREATE EXTENSION vector in this database, or unset "
            f"{URL_VARIABLE} to use the home's own server."
        ) from None
    if (version := pgvector_version(connection)) < _OLDEST_PGVECTOR:
        raise UnavailableError(
            f"The server's pgvector is {'.'.join(map(str, version))}, and pragsum needs 0.7 or "
            "later. Upgrade it, and run ALTER EXTENSION vector UPDATE."
        )
    query = "select extnamespace::regnamespace::text from pg_extension where extname = 'vector'"
    return str(connection.scalar(text(query)))


def pgvector_version(connection: Connection) -> tuple[int, ...]:
    version = connection.scalar(
        text("select extversion from pg_extension where extname = 'vector'")
    )
    return tuple(map(int, version.split(".")))


def _migrate(connection: Connection, schema: str) -> None:
    table = f"{schema}.migrations"
    connection.execute(text(f"create table if not exists {table} (name text primary key)"))
    applied = set(connection.scalars(text(f"select name from {table}")))
    scripts = {path.name: path for path in sorted(bundled_path("sql").glob("migrations/*.sql"))}
    if applied - scripts.keys():
        raise UnavailableError("A later pragsum has written to this home. Upgrade pragsum.")
    for name, script in scripts.items():
        if name not in applied:
            connection.connection.cursor().execute(script.read_text("utf-8"))
            connection.execute(text(f"insert into {table} values (:name)"), {"name": name})
