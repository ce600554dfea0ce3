"""The numbers that the record gives its rows, some of which users see."""

from resources.postgres.database import Database


def reset_sequences(database: Database) -> None:
    """Reuses the numbers that a rollback or a crash skipped. It needs the home's lock."""
    numbered = """
        select attrelid::regclass::text as "table", quote_ident(attname) as "column",
            pg_get_serial_sequence(attrelid::regclass::text, attname) as "sequence"
        from pg_attribute join pg_class on pg_class.oid = attrelid
        where attidentity <> '' and relnamespace = to_regnamespace(:schema)
    """
    for table, column, sequence in database.rows(numbered, schema=database.schema):
        database.execute(
            f"""
            select setval(cast(:sequence as regclass), next, false)
            from (select coalesce(max({column}), 0) + 1 as next from {table}) as used, {sequence}
            where last_value + cast(is_called as integer) > next
            """,
            sequence=sequence,
        )
