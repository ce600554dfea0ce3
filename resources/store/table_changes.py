"""Which tables of the record changed since the warehouse was published, and for which reports."""

from collections import defaultdict
from collections.abc import Collection, Iterable

from resources.postgres.database import Database

# The ids of the reports whose rows changed. None where any row may have.
Scope = frozenset[str] | None

_EVENTS = {
    "insert": "referencing new table as new_rows",
    "update": "referencing old table as old_rows new table as new_rows",
    "delete": "referencing old table as old_rows",
    "truncate": "",
}


def union(scopes: Iterable[Scope]) -> Scope:
    together: set[str] = set()
    for scope in scopes:
        if scope is None:
            return None
        together |= scope
    return frozenset(together)


def watch(database: Database, sources: Collection[str]) -> None:
    """Has each later change to these tables, or to those under these views, logged."""
    query = "select tgrelid::regclass::text from pg_trigger where tgname = 'log_insert'"
    watched = set(database.column(query))
    for table in sorted({table for _, table in _tables_under(database, sources)} - watched):
        for event, transition in _EVENTS.items():
            database.execute(
                f"""
                create trigger log_{event} after {event} on {table} {transition} for each statement
                execute function log_table_change('{report_column(database, table) or ""}')
                """
            )


def take(database: Database, sources: Collection[str]) -> dict[str, Scope]:
    """Empties the log, and gives the sources that changed. A rollback puts the log back."""
    logged: dict[str, set[str | None]] = defaultdict(set)
    for table, subject in database.rows(
        "with taken as (delete from table_changes returning *) select distinct * from taken"
    ):
        logged[table].add(subject)
    changed: dict[str, Scope] = {}
    for source, table in _tables_under(database, sources):
        if subjects := logged.get(table):
            # In a view, one report's row may depend on the rows of another.
            is_whole = source != table or None in subjects
            changed[source] = None if is_whole else frozenset(filter(None, subjects))
    return changed


def report_column(database: Database, table: str) -> str | None:
    """`report_id` or else `summary_id`, if the table has either."""
    query = """
        select min(attname::text) from pg_attribute
        where attrelid = to_regclass(:table) and attname in ('report_id', 'summary_id')
    """
    column: str | None = database.scalar(query, table=table)
    return column


def schema_version(database: Database) -> int:
    """A migration may change a table's columns, or a view, which no trigger logs."""
    return int(database.scalar("select count(*) from migrations"))


def _tables_under(database: Database, sources: Collection[str]) -> list[tuple[str, str]]:
    """Each source with every table that it reads. A table reads itself."""
    return database.rows(
        """
        with recursive used (source, relation) as (
            select source, to_regclass(source)::oid from unnest(cast(:sources as text[])) as source
            union
            select source, refobjid from used
            join pg_rewrite on ev_class = relation
            join pg_depend on objid = pg_rewrite.oid
                and classid = 'pg_rewrite'::regclass and refclassid = 'pg_class'::regclass
        )
        select source, relname::text from used join pg_class on pg_class.oid = relation
        where relkind = 'r'
        """,
        sources=list(sources),
    )
