"""Calls to the LLM, and the references that may serve as its examples."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from typing import Any

from pragsum.llm.examples import Reference
from pragsum.llm.ledger import INTERRUPTED, Call
from resources.postgres.database import Database

_TRAINING = """
    from reference_summaries as refs
    join reports using (report_id)
    where split = 'train' and reports.text_hash not in (
        select text_hash from reports where split = 'test' and text_hash is not null
    )
"""


def save_calls(database: Database, calls: Sequence[Call]) -> int:
    """A call that is already recorded is updated only if it was recorded as interrupted."""
    latest = {call.call_id: call for call in sorted(calls, key=lambda c: c.outcome != INTERRUPTED)}
    return database.execute(
        """
        insert into llm_calls
        select * from json_populate_recordset(cast(null as llm_calls), cast(:calls as json))
        on conflict (call_id) do update set
            outcome = excluded.outcome, prompt_tokens = excluded.prompt_tokens,
            completion_tokens = excluded.completion_tokens, estimated = excluded.estimated,
            cost = excluded.cost, seconds = excluded.seconds
        where llm_calls.outcome = :interrupted and excluded.outcome <> :interrupted
        """,
        calls=json.dumps(list(map(asdict, latest.values()))),
        interrupted=INTERRUPTED,
    )


def totals(database: Database, run_id: str) -> list[tuple[Any, ...]]:
    return database.rows(
        """
        select purpose, model, count(*) as calls, count(*) filter (where cached) as cached,
            sum(prompt_tokens + completion_tokens) as tokens, sum(cost) as cost
        from llm_calls where run_id = :run_id
        group by purpose, model order by purpose, model
        """,
        run_id=run_id,
    )


def training_references(database: Database) -> Iterator[Reference]:
    """Gives only the start of each text, as an example shows no more."""
    query = f"""
        select report_id, preset, language, left(cleaned, 5000) {_TRAINING} order by refs.text_hash
    """
    return (Reference(*row) for row in database.rows(query))


def training_kinds(database: Database) -> list[str]:
    query = f"select distinct concat_ws(' ', preset, language) as kind {_TRAINING} order by kind"
    return database.column(query)


def in_training(database: Database, report_ids: Sequence[str]) -> set[str]:
    query = f"select report_id {_TRAINING} and report_id = any(cast(:ids as text[]))"
    return set(database.column(query, ids=list(report_ids)))
