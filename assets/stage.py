"""What every asset does alike: find what is out of date, make it, and record from what."""

import inspect
import sys
import time
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from typing import Any, TypeVar

import dagster as dg
from tqdm import tqdm

from pragsum.errors import PragsumError, UnavailableError
from pragsum.llm.runs import counted_under
from pragsum.runtime.workers import map_here, map_isolated
from resources.dagster_internals.jobs import asset_keys
from resources.planning.pipeline import Pipeline
from resources.planning.planner import reasons_for
from resources.store import lineage, locks
from resources.store.lineage import WHOLE_HOME, Stale
from resources.support.hashing import hash_value
from resources.tasks import ASSETS, ancestors_of, inputs_of, tasks_of

Loaded = TypeVar("Loaded")
Made = TypeVar("Made")
Metadata = Mapping[str, Any]
Context = dg.AssetExecutionContext | dg.OpExecutionContext

# A killed run loses at most this many reports' work.
BATCH_SIZE = 50
# One for all assets, as the UI folds a graph of several groups into boxes.
GROUP = "pragsum"
# Of the first column in the lines that a run prints.
NAME_WIDTH = max(map(len, ASSETS)) + 1


@dataclass
class Stage:
    """One materialization of one asset."""

    asset: str
    pipeline: Pipeline
    context: Context
    # In one batch of a cluster's run: its reports' ids, or its files' paths. None is all of them.
    share: Collection[str] | None = None
    rows_changed: int = 0
    # Each reason, with the reports or files that it holds for.
    reasons: set[tuple[str, str]] = field(default_factory=set)
    started: float = field(default_factory=time.monotonic)

    def __post_init__(self) -> None:
        self.settings = self.pipeline.settings
        self.database = self.pipeline.database
        self.planner = self.pipeline.planner
        self.run_id = self.context.run.run_id

    def stale(self, task: str | None = None) -> list[Stale]:
        """Why they are out of date goes into the materialization's reason."""
        found = self.planner.stale(self.planner.task(task or self.asset))
        if self.share is not None:
            found = [stale for stale in found if stale.report_id in self.share]
        self.reasons |= {(why, stale.report_id) for stale in found for why in reasons_for(stale)}
        return found

    def note_reasons(self) -> None:
        """For an asset that works whenever it is selected."""
        self.stale()

    def update_reports(
        self,
        load: Callable[[str], Loaded],
        make: Callable[[Loaded], Made],
        save: Callable[[str, Made], int],
        *,
        task: str | None = None,
        version_of: Callable[[Made], str | None] | None = None,
        in_workers: bool | Callable[[], bool] = True,
        threads: int = 1,
    ) -> None:
        """Brings a task up to date for each report. `save` gives the number of rows changed.

        `make` may not touch the database. With `version_of`, a result that comes out the same
        leaves later tasks up to date, and None says that the report has no such result. Outside the
        workers, `threads` makes several at once. A function for `in_workers` is called only if
        there is work, so it may load a model.
        """
        name = task or self.asset
        if not (pending := self.stale(name)):
            return
        can_fork = in_workers() if callable(in_workers) else in_workers
        mapper = map_isolated if can_fork else partial(map_here, threads=threads)
        outcomes = mapper(make, (load(stale.report_id) for stale in pending))
        for stale, (_, made) in zip(
            pending, self.in_batches(outcomes, len(pending), name), strict=True
        ):
            try:
                if isinstance(made, PragsumError):
                    raise made
                # Apart, as `save` may add to the count itself.
                changed = save(stale.report_id, made)
                self.rows_changed += changed
            except PragsumError as error:
                self.log_failure()
                if isinstance(error, UnavailableError):
                    stale.inputs[lineage.PASSING] = True
                self.record(name, stale.report_id, stale.inputs, None, error=str(error))
            else:
                version = version_of(made) if version_of else hash_value(stale.inputs)
                self.record(name, stale.report_id, stale.inputs, version)

    def in_batches(self, items: Iterator[Made], total: int, title: str) -> Iterator[Made]:
        """Shows progress, and commits what was saved after each batch."""
        with tqdm(desc=title, total=total, disable=None if total else True, leave=False) as bar:
            for number, item in enumerate(items, start=1):
                yield item
                bar.update()
                if number % BATCH_SIZE == 0:
                    self.database.commit()
        self.database.commit()

    def record(
        self, task: str, report_id: str, inputs: Metadata, version: str | None, **more: Any
    ) -> None:
        lineage.record(self.database, task, report_id, inputs, self.run_id, version=version, **more)

    def record_whole(
        self, version: str | None = None, details: Metadata | None = None, *, task: str = ""
    ) -> None:
        """Records a task's one result for the whole home, as made from the present inputs."""
        name = task or self.asset
        inputs = self.planner.recipe(self.planner.task(name))
        self.record(name, WHOLE_HOME, inputs, version or hash_value(inputs), details=details)

    def log_failure(self) -> None:
        """Names no report, as `pragsum remove` could not take the name out of Dagster's log."""
        self.context.log.warning("An input failed. `pragsum status` says which, and why.")

    def reason(self) -> str:
        counts = Counter(why for why, _ in sorted(self.reasons))
        counted = [f"{text} ({n:,})" if n > 1 else text for text, n in counts.most_common()]
        return "; ".join(counted) or "its inputs turned out unchanged"

    def announce(self, outcome: str) -> None:
        seconds = time.monotonic() - self.started
        print(f"{self.asset:<{NAME_WIDTH}}{seconds:6.1f} s  {outcome}", file=sys.stderr)


@contextmanager
def as_step(pipeline: Pipeline) -> Iterator[None]:
    """The run's other steps go on, on the same connection, however this one ends."""
    try:
        yield
    except PragsumError as error:
        raise dg.Failure(str(error)) from error
    finally:
        pipeline.database.rollback()


@contextmanager
def open_stage(
    asset: str, pipeline: Pipeline, context: Context, share: Collection[str] | None = None
) -> Iterator[Stage]:
    """Refuses inputs that are out of date, which a selection made in the UI may have."""
    selected = {key.path[0] for key in asset_keys(context.job_def)}
    left_out = [name for name in ASSETS if name in ancestors_of(asset) - selected]
    with as_step(pipeline):
        if share is None and pipeline.is_shared:
            locks.take(pipeline.database, locks.WHOLE_STEP)
        if behind := list(filter(pipeline.planner.has_work, left_out)):
            raise UnavailableError(
                f"{asset} is made from {', '.join(behind)}, which must be brought up to date "
                "first. Select them too, or materialize all."
            )
        with counted_under(context.run.run_id):
            yield Stage(asset, pipeline, context, share)


@dataclass(frozen=True)
class Work:
    """What an asset does: `in_batches`, if it has such a part, and then `whole`."""

    whole: Callable[[Stage], Metadata]
    in_batches: Callable[[Stage], None] | None
    kinds: set[str]
    priority: int

    @property
    def name(self) -> str:
        return self.whole.__name__

    @property
    def description(self) -> dict[str, Any]:
        """As Dagster's decorators take it."""
        return {
            "name": self.name,
            "description": inspect.getdoc(self.whole),
            "group_name": GROUP,
            "kinds": self.kinds,
            "code_version": hash_value([task.code_version for task in tasks_of(self.name)])[:8],
        }

    def do(self, stage: Stage) -> dg.MaterializeResult[None]:
        if self.in_batches:
            self.in_batches(stage)
        return _finish(stage, self.whole(stage))


# By asset, for `assets.batches` to lay out anew for a cluster.
WORKS: dict[str, Work] = {}


def priority_tags(priority: int) -> dict[str, int]:
    return {"dagster/priority": priority, "dagster-celery/priority": priority}


def stage_asset(
    *, kinds: set[str], priority: int = 0, in_batches: Callable[[Stage], None] | None = None
) -> Callable[[Callable[[Stage], Metadata]], dg.AssetsDefinition]:
    """Makes an asset of a function: its name is the key, and its docstring the description.

    `in_batches` is the part of its work that goes report by report, which a cluster spreads over
    its workers. The function itself follows, once.
    """

    def define(whole: Callable[[Stage], Metadata]) -> dg.AssetsDefinition:
        work = WORKS[whole.__name__] = Work(whole, in_batches, kinds, priority)

        def asset(
            context: dg.AssetExecutionContext, pipeline: dg.ResourceParam[Pipeline]
        ) -> dg.MaterializeResult[None]:
            with open_stage(work.name, pipeline, context) as stage:
                return work.do(stage)

        deps = sorted(inputs_of(work.name))
        made: dg.AssetsDefinition = dg.asset(
            deps=deps, op_tags=priority_tags(priority), **work.description
        )(asset)
        return made

    return define


def _finish(stage: Stage, metadata: Metadata) -> dg.MaterializeResult[None]:
    database, reason, rows = stage.database, stage.reason(), stage.rows_changed
    version = lineage.data_version(database, [stage.asset])
    inputs = {
        name: lineage.data_version(database, [name]) for name in sorted(inputs_of(stage.asset))
    }
    seconds = time.monotonic() - stage.started
    lineage.record_rebuild(
        database, stage.run_id, stage.asset, version, inputs, reason, rows, seconds
    )
    database.commit()
    outcome = metadata.get("announcement") or metadata.get("outcome")
    stage.announce(outcome or f"{rows:,} {'row' if rows == 1 else 'rows'} changed")
    # An announcement may name reports, so it is only printed.
    shown = {key: value for key, value in metadata.items() if key != "announcement"}
    return dg.MaterializeResult(
        data_version=dg.DataVersion(version),
        metadata={"reason": reason, "rows_changed": rows, **shown, "input_versions": inputs},
    )
