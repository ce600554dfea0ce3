"""What each result was made from, and so what is out of date."""

import json
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, NamedTuple

from resources.postgres.database import Database
from resources.store import lineage_changes
from resources.support.hashing import hash_value

WHOLE_HOME = ""
# Added to a result's inputs after a fault that was not the report's, so that it is retried.
TRANSIENT = "passing fault"


@dataclass(frozen=True)
class Stale:
    report_id: str
    inputs: dict[str, Any]
    previous_inputs: dict[str, Any] | None


class Result(NamedTuple):
    task: str
    report_id: str
    inputs: dict[str, Any]
    previous_inputs: dict[str, Any] | None
    # None where it failed.
    version: str | None
    error: str | None
    details: dict[str, Any]
    run_id: str
    made_at: datetime


class Inputs(NamedTuple):
    """What a task's results are made from now."""

    # The inputs that all of its results share.
    recipe: dict[str, object]
    # A report needs a result from each of these tasks, and their versions are inputs too. With
    # none, the task has one result for the whole home.
    rows: Sequence[str]
    # The same for these tasks and those under their names, except that their results may be absent.
    optional_rows: Sequence[str]
    # The results of these for the company's report before, if it has one.
    previous_rows: Sequence[str]

    @property
    def signature(self) -> str:
        return hash_value(self)


def out_of_date(database: Database, task: str, inputs: Inputs) -> list[Stale]:
    """The results that were never made, or not from the present inputs."""
    recipe, rows, optional_rows, previous_rows = inputs
    if not rows:
        wanted, made = json.loads(json.dumps(recipe)), whole_home_result(database, task)
        before = made.inputs if made else None
        return [] if before == wanted else [Stale(WHOLE_HOME, wanted, before)]
    is_settled = lineage_changes.is_settled(database, task, inputs.signature)
    changed = lineage_changes.changed_reports(database) if is_settled else None
    if changed == []:
        return []
    chosen = "<> ''" if changed is None else "= any(cast(:changed as text[]))"
    found = database.rows(
        f"""
        with used as (
            select report_id, task, version from lineage
            where (task = any(cast(:named as text[])) or task ^@ any(cast(:under as text[])))
                and report_id {chosen} and version is not null
            union all
            -- As a hash, so that no other report's row names one that may be removed.
            select later.report_id, 'the report before',
                md5(string_agg(concat_ws(' ', lineage.report_id, version), ' ' order by task))
            from company_reports as later join lineage on lineage.report_id = previous_report_id
            where task = any(cast(:previous as text[])) and later.report_id {chosen}
            group by later.report_id
        ),
        wanted as (
            select report_id, cast(:recipe as jsonb) || jsonb_object_agg(task, version) as inputs
            from used
            group by report_id
            having count(*) filter (where task = any(cast(:rows as text[]))) = :row_count
        )
        select wanted.report_id, wanted.inputs, made.inputs as previous_inputs
        from wanted
        left join lineage as made on made.task = :task and made.report_id = wanted.report_id
            and made.report_id {chosen}
        where made.inputs is distinct from wanted.inputs
        order by wanted.report_id
        """,
        task=task,
        recipe=json.dumps(recipe),
        rows=list(rows),
        row_count=len(rows),
        changed=changed,
        previous=list(previous_rows),
        named=[*rows, *optional_rows],
        under=[f"{name}/" for name in optional_rows],
    )
    return [Stale(*row) for row in found]


def record(
    database: Database,
    task: str,
    report_id: str,
    inputs: Mapping[str, object],
    run_id: str,
    *,
    version: str | None,
    error: str | None = None,
    details: Mapping[str, object] | None = None,
) -> None:
    database.execute(
        """
        insert into lineage (task, report_id, inputs, version, error, details, run_id)
        values (
            :task, :report_id, cast(:inputs as jsonb), :version, :error,
            cast(:details as jsonb), :run_id
        )
        on conflict (task, report_id) do update set
            inputs = excluded.inputs, version = excluded.version, error = excluded.error,
            details = excluded.details, run_id = excluded.run_id, made_at = excluded.made_at,
            previous_inputs = case
                when lineage.inputs = excluded.inputs then lineage.previous_inputs
                else lineage.inputs
            end,
            is_acknowledged = lineage.is_acknowledged
                and lineage.error is not distinct from excluded.error
        """,
        task=task,
        report_id=report_id,
        inputs=json.dumps(inputs),
        version=version,
        error=error,
        details=json.dumps(details or {}),
        run_id=run_id,
    )


def mark_lost(database: Database, task: str, report_ids: Sequence[str] = (WHOLE_HOME,)) -> None:
    """Makes results stale whose file or index is gone."""
    statement = """
        update lineage set inputs = inputs || '{"lost": true}'
        where task = :task and report_id = any(cast(:ids as text[])) and inputs -> 'lost' is null
    """
    database.execute(statement, task=task, ids=list(report_ids))


def forget(database: Database, tasks: Sequence[str]) -> int:
    statement = "delete from lineage where task = any(cast(:tasks as text[]))"
    return database.execute(statement, tasks=list(tasks))


def forget_others(database: Database, name: str, kept: Collection[str]) -> None:
    """Deletes the results of the tasks under this name, except for those in `kept`."""
    forget(database, [task for task in tasks_under(database, name) if task not in kept])


def forget_result(database: Database, task: str, report_id: str) -> None:
    statement = "delete from lineage where task = :task and report_id = :report_id"
    database.execute(statement, task=task, report_id=report_id)


def of_report(database: Database, report_id: str) -> dict[str, Result]:
    """The report's results, by task."""
    query = "select * from lineage where report_id = :id order by made_at"
    return {row.task: row for row in database.records(Result, query, id=report_id)}


def tasks_under(database: Database, name: str) -> list[str]:
    query = """
        select task from lineage_changes where task ^@ :under
        group by task having sum(delta) <> 0 order by task
    """
    return database.column(query, under=f"{name}/")


def failed_under(database: Database, name: str) -> list[str]:
    """The tasks under this name whose one result, for the whole home, has failed."""
    query = "select task from lineage where report_id = '' and task ^@ :under and error is not null"
    return database.column(query, under=f"{name}/")


def whole_home_result(database: Database, task: str) -> Result | None:
    query = "select * from lineage where task = :task and report_id = ''"
    return database.record(Result, query, task=task)


def versions(database: Database, task: str) -> dict[str, str]:
    """The version of each report's result, where the task succeeded."""
    query = """
        select report_id, version from lineage
        where task = :task and report_id <> '' and version is not null
    """
    return dict(database.rows(query, task=task))


def record_rebuild(
    database: Database,
    run_id: str,
    asset: str,
    version: str,
    input_versions: Mapping[str, str],
    reason: str,
    rows_changed: int,
    seconds: float,
) -> None:
    database.execute(
        """
        insert into rebuilds
            (run_id, asset, data_version, input_versions, reason, rows_changed, seconds)
        values (:run_id, :asset, :version, cast(:inputs as json), :reason, :rows_changed, :seconds)
        """,
        run_id=run_id,
        asset=asset,
        version=version,
        inputs=json.dumps(input_versions),
        reason=reason,
        rows_changed=rows_changed,
        seconds=seconds,
    )


def last_rebuild_id(database: Database) -> int:
    return int(database.scalar("select coalesce(max(rebuild_id), 0) from rebuilds"))


def reasons_after(database: Database, rebuild_id: int) -> dict[str, list[str]]:
    """Why each asset changed rows in the rebuilds that followed this one, in their order."""
    query = """
        select asset, array_agg(reason order by rebuild_id) from rebuilds
        where rebuild_id > :id and rows_changed > 0
        group by asset order by min(rebuild_id)
    """
    return dict(database.rows(query, id=rebuild_id))


class Failure(NamedTuple):
    # The file or the result, in words.
    subject: str
    error: str
    run_id: str
    task: str
    is_acknowledged: bool
    is_unsupported: bool


def failures(database: Database) -> list[Failure]:
    """The files and results whose latest attempt failed, the newest first."""
    return database.records(
        Failure,
        """
        select
            case
                when task in ('reports', 'overrides', 'reports/entry', 'reports/pages') then subject
                when task = 'reference_summaries' then 'reference ' || subject
                when task = 'outside_summaries' and is_file then 'outside summary ' || subject
                when task ^@ 'checks/' then 'check ' || substr(task, 8)
                when subject = '' then task
                else subject || ' (' || task || ')'
            end as subject,
            error, run_id, task, is_acknowledged, is_unsupported
        from standing_failures left join runs using (run_id)
        order by started_at desc nulls last, 1
        """,
    )
