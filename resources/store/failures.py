"""What users do about failures: acknowledge them, or have them tried again."""

from collections.abc import Collection
from datetime import datetime
from typing import NamedTuple

from resources.postgres.database import Database
from resources.store.files import AGAIN


class FailedRun(NamedTuple):
    run_id: str
    started_at: datetime
    faults: list[str]


def unacknowledged_runs(database: Database, died: str | None) -> list[FailedRun]:
    """Failed runs, the newest first. `died` is one that the record still takes to be running."""
    query = """
        select run_id, started_at, faults from runs
        where (outcome in ('failed', 'died') or run_id = :died)
            and run_id not in (select run_id from acknowledged_runs)
        order by started_at desc
    """
    return database.records(FailedRun, query, died=died)


def acknowledge(database: Database, run_ids: Collection[str]) -> None:
    """Skips any row that a run is changing just now, as its failure may be a new one."""
    for table, key in (("files", "folder, path"), ("lineage", "task, report_id")):
        database.execute(
            f"""
            update {table} set is_acknowledged = true where ({key}) in (
                select {key} from {table} where error is not null for update skip locked
            )
            """
        )
    database.execute(
        """
        insert into acknowledged_runs select unnest(cast(:ids as text[])) on conflict do nothing
        """,
        ids=list(run_ids),
    )


def try_again(database: Database, report_ids: Collection[str] | None) -> int:
    """Has the next run retry failures and unread pages: of these reports, or of all."""
    chosen = "(:all or report_id = any(cast(:ids as text[])))"
    values = {"all": report_ids is None, "ids": list(report_ids or ())}
    files = database.execute(
        f"""
        update files set fingerprint = :again
        where not missing and (:all and error is not null or folder = 'reports' and path in (
            select path from reports join report_states using (report_id)
            where {chosen} and (error is not null or skipped_pages <> '{{}}')
        ))
        """,
        again=AGAIN,
        **values,
    )
    return files + database.execute(
        f"""
        update lineage set inputs = inputs || '{{"lost": true}}'
        where {chosen} and error is not null and not task ^@ any(array['checks/', 'reports/'])
        """,
        **values,
    )
