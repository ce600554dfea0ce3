"""The run that calls belong to: they share its budget, or in a dry run its estimate."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field


@dataclass
class Estimate:
    """What a dry run would have sent. A reply is taken to be as long as its placeholder."""

    calls: int = 0
    cached_calls: int = 0
    prompt_tokens: int = 0
    completion_tokens: int = 0
    # None where the settings give no prices.
    cost: float | None = None

    def describe(self) -> str:
        cached = f" The cache answers {self.cached_calls:,}, free." if self.cached_calls else ""
        if not self.calls:
            return f"No call to the LLM is needed.{cached}"
        cost = "Set llm.input_price and llm.output_price for the cost"
        if self.cost is not None:
            cost = f"They would cost about {self.cost:,.{2 if self.cost >= 1 else 4}f}"
        return (
            f"{self.calls:,} {'call' if self.calls == 1 else 'calls'} to the LLM would send about "
            f"{self.prompt_tokens:,} tokens and receive about {self.completion_tokens:,}. "
            f"{cost}.{cached} Nothing was sent."
        )


@dataclass
class Run:
    run_id: str | None = None
    # Set in a dry run, which sends nothing.
    estimate: Estimate | None = None
    # Locks these fields, and wakes those who wait for a call to end.
    changed: threading.Condition = field(default_factory=threading.Condition)
    calls_in_flight: int = 0
    tokens: int = 0
    cost: float = 0.0


# Calls outside any run are counted under one for the whole process.
_runs = [Run()]


def current_run() -> Run:
    return _runs[-1]


@contextmanager
def counted_under(run_id: str | None) -> Iterator[Run]:
    """Counts calls under this run, in every thread and in workers that are forked meanwhile."""
    _runs.append(Run(run_id))
    try:
        yield _runs[-1]
    finally:
        _runs.pop()


@contextmanager
def dry_run() -> Iterator[Estimate]:
    """Inside it, uncached requests are counted and not sent, and get a placeholder reply."""
    with counted_under(None) as run:
        run.estimate = Estimate()
        yield run.estimate
