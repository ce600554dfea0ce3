"""Keeps a run within its budget: a call's worst case is set aside before it is sent."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from filelock import FileLock

from pragsum.errors import UnavailableError
from pragsum.llm.private_files import state_folder, write_private
from pragsum.llm.runs import Run, current_run

if TYPE_CHECKING:
    from pragsum.settings.llm import Llm


class BudgetSpentError(UnavailableError):
    """The next call might take the run past its budget."""


@dataclass
class Usage:
    prompt_tokens: int
    completion_tokens: int

    @property
    def tokens(self) -> int:
        return self.prompt_tokens + self.completion_tokens

    def cost(self, settings: "Llm") -> float | None:
        if not (settings.input_price or settings.output_price):
            return None
        sent = self.prompt_tokens * settings.input_price
        return (sent + self.completion_tokens * settings.output_price) / 1e6


@contextmanager
def spending(settings: "Llm", home: Path | None, usage: Usage) -> Iterator[None]:
    """Sets `usage` aside, and on leaving charges what the caller has changed it to."""
    if not (settings.budget or settings.token_budget):
        yield
        return
    run, tokens, cost = current_run(), usage.tokens, usage.cost(settings) or 0.0
    with run.changed:
        while refusal := _reserve(run, home, settings, tokens, cost):
            # Calls in flight will give back what they don't use.
            if not run.calls_in_flight:
                raise BudgetSpentError(refusal)
            run.changed.wait()
        run.calls_in_flight += 1
    try:
        yield
    finally:
        with run.changed:
            run.calls_in_flight -= 1
            run.changed.notify_all()
            with _shared_account(run, home):
                run.tokens += usage.tokens - tokens
                run.cost += (usage.cost(settings) or 0.0) - cost


def _reserve(run: Run, home: Path | None, settings: "Llm", tokens: int, cost: float) -> str:
    with _shared_account(run, home):
        for key, limit, used, needed in (
            ("token_budget", settings.token_budget, run.tokens, tokens),
            ("budget", settings.budget, run.cost, cost),
        ):
            if limit and used + needed > limit:
                used, limit, needed = (round(amount, 6) for amount in (used, limit, needed))
                return (
                    f"the LLM's budget for one run is spent (llm.{key} is {limit:,}, {used:,} is "
                    f"used, and the next call may take {needed:,}); run again to go on from here, "
                    "or raise it"
                )
        run.tokens += tokens
        run.cost += cost
    return ""


@contextmanager
def _shared_account(run: Run, home: Path | None) -> Iterator[None]:
    """Locks, loads and saves the run's spending, which all its processes share in the home."""
    if home is None or run.run_id is None:
        yield
        return
    account = state_folder(home) / "spent.json"
    with FileLock(account.with_suffix(".lock")):
        kept = json.loads(account.read_bytes()) if account.exists() else {}
        run.tokens, run.cost = before = kept.get(run.run_id, [0, 0.0])
        yield
        if (after := [run.tokens, run.cost]) != before:
            write_private(account, json.dumps({run.run_id: after}))
