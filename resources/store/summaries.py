"""Summaries, their passages and their checked sentences."""

from collections.abc import Sequence
from dataclasses import astuple
from typing import Any, NamedTuple

from pragsum.summary import Claim, Draft, Passage, join_passages
from pragsum.text.words import count_words
from resources.postgres.database import Database
from resources.store import lineage

_CURRENT = "report_id = :report_id and replaced_at is null"
# Only a current summary has these.
_DEPENDENTS = ("passages", "claims", "scores")


class CurrentSummary(NamedTuple):
    summary_id: int
    preset: str
    version: str
    text: str


def current(database: Database, report_id: str, method: str) -> CurrentSummary | None:
    query = f"""
        select summary_id, preset, version, text from summaries
        where {_CURRENT} and method = :method
    """
    return database.record(CurrentSummary, query, report_id=report_id, method=method)


def save(
    database: Database,
    report_id: str,
    preset: str,
    method: str,
    draft: Draft,
    *,
    version: str,
    is_default: bool,
    run_id: str,
) -> int:
    """If the summary differs from the current one, the current one moves to the history."""
    if previous := current(database, report_id, method):
        if (previous.preset, previous.version) == (preset, version):
            return 0
        retire(database, report_id, method)
    text = join_passages(draft.passages)
    summary_id = database.scalar(
        """
        insert into summaries (
            report_id, preset, method, is_default, text, words, version, run_id,
            company, fiscal_year
        )
        values (
            :report_id, :preset, :method, :is_default, :text, :words, :version, :run_id,
            :company, :fiscal_year
        )
        returning summary_id
        """,
        report_id=report_id,
        preset=preset,
        method=method,
        is_default=is_default,
        text=text,
        words=count_words(text),
        version=version,
        run_id=run_id,
        company=draft.company,
        fiscal_year=draft.fiscal_year,
    )
    owner = {"summary_id": summary_id}
    passages = (
        (position, passage.page, passage.section, passage.text, list(passage.kinds))
        for position, passage in enumerate(draft.passages, start=1)
    )
    database.replace_rows("passages", owner, passages)
    if draft.claims:
        claims = ((position, *astuple(claim)) for position, claim in enumerate(draft.claims, 1))
        database.replace_rows("claims", owner, claims)
    return 1


def retire(database: Database, report_id: str, method: str) -> int:
    """Sends the current summary, if there is one, to the history."""
    if (previous := current(database, report_id, method)) is None:
        return 0
    statements = [f"delete from {table}" for table in _DEPENDENTS]
    for statement in ("update summaries set replaced_at = clock_timestamp()", *statements):
        database.execute(f"{statement} where summary_id = :id", id=previous.summary_id)
    # Its scores were deleted, so they must be made again even if an equal summary comes back.
    lineage.mark_lost(database, "scores", [report_id])
    return 1


def obsolete(database: Database, task: str, methods: Sequence[str]) -> list[tuple[Any, ...]]:
    """The report and method of each current summary that its task no longer makes."""
    return database.rows(
        """
        select summaries.report_id, method from summaries
        join lineage on lineage.task = :task || '/' || method
            and lineage.report_id = summaries.report_id
        where replaced_at is null
            and (lineage.version is null or method <> all(cast(:methods as text[])))
        """,
        task=task,
        methods=list(methods),
    )


def first_made(
    database: Database, task: str, report_id: str, methods: Sequence[str]
) -> tuple[str, Draft] | None:
    """The first of these methods that succeeded on the report as it is now, and its summary."""
    found = database.rows(
        """
        select summary_id, method, company, fiscal_year from summaries
        join lineage using (report_id, version)
        where report_id = :report_id and replaced_at is null
            and method = any(cast(:methods as text[])) and task = :task || '/' || method
        order by array_position(cast(:methods as text[]), method) limit 1
        """,
        task=task,
        report_id=report_id,
        methods=list(methods),
    )
    for summary_id, method, company, fiscal_year in found:
        return method, Draft(*_parts(database, summary_id), company, fiscal_year)
    return None


def default_draft(database: Database, report_id: str) -> Draft | None:
    query = f"select summary_id from summaries where {_CURRENT} and is_default"
    summary_id = database.scalar(query, report_id=report_id)
    return None if summary_id is None else Draft(*_parts(database, summary_id))


def _parts(database: Database, summary_id: int) -> tuple[tuple[Passage, ...], tuple[Claim, ...]]:
    own = "where summary_id = :id order by position"
    passages = database.rows(
        f"select text, page, section, kinds from passages {own}", id=summary_id
    )
    return (
        tuple(
            Passage(text, page, section, tuple(kinds)) for text, page, section, kinds in passages
        ),
        tuple(database.records(Claim, f"select * from claims {own}", id=summary_id)),
    )


def set_default(database: Database, report_id: str, method: str) -> int:
    return database.execute(
        f"""
        update summaries set is_default = not is_default
        where {_CURRENT} and is_default <> (method = :method)
        """,
        report_id=report_id,
        method=method,
    )


class MethodTotals(NamedTuple):
    preset: str
    method: str
    summaries: int
    mean_words: int


def totals(database: Database) -> list[MethodTotals]:
    """Of the current summaries."""
    return database.records(
        MethodTotals,
        """
        select preset, method, count(*) as summaries, avg(words)::integer as mean_words
        from summaries where replaced_at is null
        group by preset, method order by preset, method
        """,
    )


def latest_default(database: Database) -> str | None:
    """The id of the report whose default summary is the newest."""
    query = """
        select report_id from summaries where is_default and replaced_at is null
        order by summary_id desc limit 1
    """
    report_id: str | None = database.scalar(query)
    return report_id
