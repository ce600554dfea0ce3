"""Begins a run's work on new reports at once, while Dagster is still being loaded.

Loading Dagster and writing its events take as long as one report's work, and use one core. So a
forked process makes the assets, and each of Dagster's steps waits for its asset and records it.
If that process crashes, the steps do what is left themselves, and so show the cause.
"""

import logging
import multiprocessing
import os
import signal
from collections.abc import Iterator, Set
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass, field, replace
from logging.handlers import BufferingHandler
from multiprocessing.connection import Connection
from uuid import uuid4

import psutil

from assets.graph import ASSETS, GRAPH, planner_for
from assets.intake.reports import REPORTS
from assets.step import Step
from orchestration.stepping import Finished, finish_step, refuse_stale_inputs
from pragsum.errors import PragsumError
from pragsum.llm.runs import counted_under
from resources.instance.cluster import is_cluster
from resources.planning.pipeline import Pipeline, open_for_worker
from resources.planning.planner import Plan
from resources.store import runs
from resources.support.processes import die_with_parent, wait_until_gone

_SECONDS_TO_STOP = 5
_MOST_LOG_LINES = 100_000

_current: ContextVar["HeadStart | None"] = ContextVar("head_start", default=None)
# A step's result or its fault, and the level and text of each line that it logged.
_Made = tuple[Finished | PragsumError, list[tuple[int, str]]]


@dataclass
class HeadStart:
    pipe: Connection
    made: dict[str, _Made] = field(default_factory=dict)

    def wait_for(self, asset: str | None) -> None:
        """Until it has made the asset, or has ended."""
        with suppress(EOFError, OSError):
            while asset not in self.made:
                self.made.update(self.pipe.recv())


def made_ahead(asset: str, log: logging.Logger) -> Finished | PragsumError | None:
    """None where the step has to do its own work. It then has the record to itself."""
    if (ahead := _current.get()) is None:
        return None
    ahead.wait_for(asset)
    if asset not in ahead.made:
        return None
    finished, lines = ahead.made[asset]
    for level, line in lines:
        log.log(level, line)
    return finished


def wait_for_head_start() -> None:
    if ahead := _current.get():
        ahead.wait_for(None)


@contextmanager
def head_start(pipeline: Pipeline, plan: Plan) -> Iterator[str | None]:
    """Gives the id under which to launch the run, or None where it gets no head start."""
    learns = any(task.learns_from for task in GRAPH.tasks if task.asset in plan.assets)
    if learns or not plan.surveys["reports"].to_read or is_cluster(pipeline.settings):
        yield None
        return
    with runs.begun_early(pipeline.database, run_id := str(uuid4()), runs.REFRESH):
        ours, theirs = multiprocessing.Pipe(duplex=False)
        if (pid := os.fork()) == 0:
            try:
                ours.close()
                die_with_parent()
                _make_assets(pipeline, plan, run_id, theirs)
            finally:
                os._exit(0)
        theirs.close()
        token = _current.set(HeadStart(ours))
        try:
            yield run_id
        finally:
            _current.reset(token)
            ours.close()
            _stop(psutil.Process(pid))


def _stop(process: psutil.Process) -> None:
    process.send_signal(signal.SIGINT)
    wait_until_gone([process], _SECONDS_TO_STOP)
    process.kill()
    process.wait()


def _make_assets(parents: Pipeline, plan: Plan, run_id: str, pipe: Connection) -> None:
    # Before any worker is forked, or it and this process would each import it.
    import numpy  # noqa: F401

    with open_for_worker(parents.home, run_id, f"{run_id} head start") as opened:
        if opened is None:
            return
        pipeline, failed = replace(parents, database=opened.database), set[str]()
        for name in _in_order(ASSETS.keys() & plan.assets):
            if not GRAPH.ancestors_of(name) & failed:
                made = _make(name, plan, pipeline, run_id)
                pipe.send({name: made})
                if isinstance(made[0], PragsumError):
                    failed.add(name)


def _make(asset: str, plan: Plan, pipeline: Pipeline, run_id: str) -> _Made:
    log, kept = logging.Logger(asset), BufferingHandler(_MOST_LOG_LINES)
    log.addHandler(kept)
    outcome: Finished | PragsumError
    try:
        refuse_stale_inputs(asset, set(plan.assets), pipeline)
        planner = planner_for(pipeline)
        if asset == REPORTS.asset:
            planner.fresh_surveys["reports"] = plan.surveys["reports"]
        step = Step(asset, pipeline, planner, run_id, runs.COMMAND_LINE_TAGS, log)
        with counted_under(run_id):
            outcome = finish_step(step, ASSETS[asset].materialize(step))
    except PragsumError as error:
        outcome = PragsumError(str(error))
    pipeline.database.rollback()
    return outcome, [(line.levelno, line.getMessage()) for line in kept.buffer]


def _in_order(assets: Set[str]) -> Iterator[str]:
    """As Dagster takes them: of those whose inputs are made, first by priority, then by name."""
    left = set(assets)
    while left:
        ready = (name for name in left if not GRAPH.ancestors_of(name) & left)
        left.remove(name := min(ready, key=lambda name: (-ASSETS[name].priority, name)))
        yield name
