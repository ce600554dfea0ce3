"""Caches the results of queries that read only `lineage`, until a row of that table changes.

A plan makes dozens of queries that scan every report, and an idle home repeats them all day.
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

# Writing a row changes its position and its transaction id, and so this sum.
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
    """Stops using the cache. Call it after writing to `lineage` inside `remembering`."""
    database.connection.info.pop(__name__, None)


def rows(database: Database, query: str, /, **values: object) -> Sequence[Sequence[Any]]:
    if (memo := database.connection.info.get(__name__)) is None:
        return database.rows(query, **values)
    key = hash_value([query, values])
    found: list[Sequence[Any]] | None = memo.asked.get(key, memo.kept.get(key))
    if found is None:
        found = list(database.rows(query, **values))
    # A long result lists work that is about to be done, so it is not worth keeping.
    if len(found) <= 1:
        memo.asked[key] = found
    return found
