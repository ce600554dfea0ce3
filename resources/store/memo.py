"""Keeps the answers of queries on `lineage` alone, for as long as no row of it changes.

A plan asks dozens that each read a row a report, and an idle home is asked the same ones all day.
"""

import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from typing import Any

from pragsum.runtime.atomic import write_text
from resources.home.layout import Home
from resources.postgres.database import Database
from resources.support.hashing import hash_value

Answers = dict[str, list[Sequence[Any]]]

# A row that is written gets a new place and a new transaction.
_STATE = "select count(*) || ' ' || sum(hashtid(ctid) # hashtext(xmin::text)) from lineage"


@dataclass
class _Memo:
    kept: Answers
    asked: Answers = field(default_factory=dict)


@contextmanager
def remembering(home: Home, database: Database) -> Iterator[None]:
    path, state = home.state / "plan.json", database.scalar(_STATE)
    memo = _Memo({})
    with suppress(OSError, ValueError):
        if (saved := json.loads(path.read_bytes()))["state"] == state:
            memo.kept = saved["answers"]
    database.connection.info[__name__] = memo
    try:
        yield
    finally:
        forget(database)
    if memo.asked.keys() - memo.kept.keys() and database.scalar(_STATE) == state:
        with suppress(OSError):
            write_text(path, json.dumps({"state": state, "answers": memo.asked}))
    database.commit()


def forget(database: Database) -> None:
    """For whatever writes to `lineage` meanwhile."""
    database.connection.info.pop(__name__, None)


def rows(database: Database, query: str, /, **values: object) -> Sequence[Sequence[Any]]:
    if (memo := database.connection.info.get(__name__)) is None:
        return database.rows(query, **values)
    key = hash_value([query, values])
    found: list[Sequence[Any]] | None = memo.asked.get(key, memo.kept.get(key))
    if found is None:
        found = list(database.rows(query, **values))
    # Long answers are of work that is about to be done.
    if len(found) <= 1:
        memo.asked[key] = found
    return found
