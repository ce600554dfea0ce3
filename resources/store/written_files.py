"""The hashes of the texts that pragsum has written for users to read."""

from resources.postgres.database import Database


def add(database: Database, text_hash: str) -> None:
    statement = "insert into written_files values (:hash) on conflict do nothing"
    database.execute(statement, hash=text_hash)


def has(database: Database, text_hash: str) -> bool:
    query = "select exists (select from written_files where text_hash = :hash)"
    return bool(database.scalar(query, hash=text_hash))
