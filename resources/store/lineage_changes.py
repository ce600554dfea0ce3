"""What changed in `lineage` since the last run ended, so that a plan need not look at the rest."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager

from resources.postgres.database import Database

_MOST_LISTED = 200
# A new report adds a row to the log for each task.
_MOST_LOGGED = 30 * _MOST_LISTED


def changed_reports(database: Database) -> list[str] | None:
    """All that a settled task may have work for: those that changed, and the reports after them.

    None where they are many, as a query for a list of reports slows with the square of its length.
    """
    query = "select subject from lineage_changes where subject <> '' limit :most"
    logged = database.column(query, most=_MOST_LOGGED)
    if len(logged) == _MOST_LOGGED or len(changed := set(logged)) > _MOST_LISTED:
        return None
    query = "select report_id from company_reports where previous_report_id = any(:changed)"
    later = database.column(query, changed=list(changed)) if changed else []
    return sorted(changed.union(later))


def is_settled(database: Database, task: str, signature: str) -> bool:
    query = "select signature from settled_tasks where task = :task"
    return bool(database.scalar(query, task=task) == signature)


@contextmanager
def settling(database: Database) -> Iterator[dict[str, str]]:
    """The caller enters each task that it finds up to date, with the signature of its inputs.

    Changes that others make meanwhile stay in the log.
    """
    database.execute("update lineage_changes set is_seen = true")
    signatures: dict[str, str] = {}
    yield signatures
    _save(database, signatures)
    database.execute(
        """
        with seen as (delete from lineage_changes where is_seen returning task, delta)
        insert into lineage_changes
        select task, '', sum(delta) from seen group by task having sum(delta) <> 0
        """
    )


def _save(database: Database, signatures: Mapping[str, str]) -> None:
    database.execute("delete from settled_tasks")
    database.execute(
        """
        insert into settled_tasks
        select * from unnest(cast(:tasks as text[]), cast(:signatures as text[]))
        """,
        tasks=list(signatures),
        signatures=list(signatures.values()),
    )


def data_versions(database: Database, tasks: Sequence[str]) -> dict[str, str]:
    """For each task, one hash of everything that it, and any under its name, has made."""
    query = """
        select name, md5(coalesce(sum(delta), 0)::text)
        from unnest(cast(:tasks as text[])) as name
        left join lineage_changes on task = name or task ^@ (name || '/')
        group by name order by name
    """
    return dict(database.rows(query, tasks=list(tasks))) if tasks else {}
