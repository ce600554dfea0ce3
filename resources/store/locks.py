"""Named locks in a home's Postgres. A lock is released when its connection ends."""

from resources.postgres.database import Database

# Held by the one run, or command, that may change the home.
HOME = "home"
# Shared by the steps that a cluster's workers are running.
STEPS = "steps"
# Held by a step that works on the whole home, so that a cluster runs those one at a time.
WHOLE_STEP = "whole step"
DAGSTER_STORAGE = "dagster storage"

_KEY = "hashtextextended(:key, 0)"
_HOLDERS = f"""
    from pg_locks
    where locktype = 'advisory' and granted and objsubid = 1
        and database = (select oid from pg_database where datname = current_database())
        and (classid::bigint << 32 | objid::bigint) = {_KEY}
"""


def take(database: Database, name: str, *, shared: bool = False) -> None:
    _ask(database, f"select pg_advisory_lock{'_shared' * shared}({_KEY})", name)


def try_take(database: Database, name: str) -> bool:
    return _ask(database, f"select pg_try_advisory_lock({_KEY})", name)


def release(database: Database, name: str) -> None:
    _ask(database, f"select pg_advisory_unlock({_KEY})", name)


def is_held(database: Database, name: str) -> bool:
    return _ask(database, f"select exists (select {_HOLDERS})", name)


def disconnect_holders(database: Database, name: str) -> None:
    _ask(database, f"select count(pg_terminate_backend(pid)) {_HOLDERS}", name)


def _ask(database: Database, query: str, name: str) -> bool:
    return bool(database.scalar(query, key=f"{database.schema} {name}"))
