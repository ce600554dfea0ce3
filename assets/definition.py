"""Declares an asset or a check. `assets.graph` finds each one in the subjects' folders."""

import inspect
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from assets.step import Metadata, Step
from resources.planning.pipeline import Pipeline
from resources.planning.tasks import Results, Task

_MOST_NAMED = 5


@dataclass(frozen=True)
class Asset(Results):
    description: str | None
    tasks: tuple[Task, ...]
    kinds: set[str]
    priority: int
    in_batches: Callable[[Step], None] | None
    finish: Callable[[Step], Metadata]

    @property
    def subject(self) -> str:
        """The folder of `assets` that it stands in."""
        return self.finish.__module__.split(".")[1]

    def materialize(self, step: Step) -> Metadata:
        if self.in_batches:
            self.in_batches(step)
        return self.finish(step)


def asset(
    *tasks: Task,
    kinds: set[str],
    priority: int = 0,
    in_batches: Callable[[Step], None] | None = None,
) -> Callable[[Callable[[Step], Metadata]], Asset]:
    """Makes an asset of a function: its name is the key, and its docstring the description.

    `in_batches` is the work that goes report by report, which a cluster spreads over its workers.
    The function itself then runs once, and gives the metadata that the UI shows.
    """

    def define(finish: Callable[[Step], Metadata]) -> Asset:
        name = finish.__name__
        if {task.asset for task in tasks} != {name}:
            raise ValueError(f"The asset {name} needs tasks that are named {name} or {name}/PART.")
        return Asset(name, inspect.getdoc(finish), tasks, kinds, priority, in_batches, finish)

    return define


@dataclass(frozen=True)
class CheckResult:
    # What is wrong and what to do about it. None where the check passes.
    fault: str | None
    metadata: Metadata
    # The record already lists each case as a failure, so it is not reported a second time.
    is_known: bool = False


# It is given the run's id too.
CheckFunction = Callable[[Pipeline, str], CheckResult]


@dataclass(frozen=True)
class Check:
    name: str
    description: str | None
    asset: Asset
    evaluate: CheckFunction


def check(checked: Asset) -> Callable[[CheckFunction], Check]:
    """Makes a check that runs with an asset. It should read only a bounded part of the home."""
    return lambda evaluate: Check(evaluate.__name__, inspect.getdoc(evaluate), checked, evaluate)


def name_some(report_ids: Sequence[str]) -> str:
    more = len(report_ids) - _MOST_NAMED
    return ", ".join(report_ids[:_MOST_NAMED]) + f" and {more:,} more" * (more > 0)
