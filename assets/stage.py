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
from pragsum.workers import map_here, map_isolated
from resources.hashing import hash_value
from resources.pipeline import Pipeline
from resources.planner import reasons_for
from resources.store import lineage, locks
from resources.store.lineage import WHOLE_HOME, Stale
from resources.tasks import ASSETS, ancestors_of, inputs_of, tasks_of

Loaded = TypeVar("Loaded")
Made = TypeVar("Made")
Metadata = Mapping[str, Any]
Context = dg.AssetExecutionContext | dg.OpExecutionContext

# A killed run loses at most this many reports' work.
BATCH_SIZE = 50
# One for all assets, as the UI folds a graph of several groups into boxes.
GROUP = "pragsum"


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
        self.run_id = self.context.run.run_id

    def stale(self, task: str | None = None) -> list[Stale]:
        planner = self.pipeline.planner
        found = planner.stale(planner.task(task or self.asset))
        if self.share is not None:
            found = [stale for stale in found if stale.report_id in self.share]
        self.reasons |= {(why, stale.report_id) for stale in found for why in reasons_for(stale)}
        return found

    def update_reports(
        self,
        load: Callable[[str], Loaded],
        make: Callable[[Loaded], Made],
        save: Callable[[str, Made], int],
        *,
        task: str | None = None,
        version_of: Callable[[Made], str | None] | None = None,
        in_workers: bool = True,
        threads: int = 1,
    ) -> None:
        """Brings a task up to date for each report. `save` gives the number of rows changed.

        `make` may not touch the database. With `version_of`, a result that comes out the same
        leaves later tasks up to date, and None says that the report has no such result. Outside the
        workers, `threads` makes several at once.
        """
        name = task or self.asset
        pending = self.stale(name)
        mapper = map_isolated if in_workers else partial(map_here, threads=threads)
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
                self.context.log.warning(f"{stale.report_id}: {error}")
                if isinstance(error, UnavailableError):
                    stale.inputs[lineage.PASSING] = True
                self.record(name, stale, None, error=str(error))
            else:
                self.record(
                    name, stale, version_of(made) if version_of else hash_value(stale.inputs)
                )

    def in_batches(self, items: Iterator[Made], total: int, title: str) -> Iterator[Made]:
        """Shows progress, and commits what was saved after each batch."""
        with tqdm(desc=title, total=total, disable=None if total else True, leave=False) as bar:
            for number, item in enumerate(items, start=1):
                yield item
                bar.update()
                if number % BATCH_SIZE == 0:
                    self.database.commit()
        self.database.commit()

    def record(self, task: str, stale: Stale, version: str | None, **more: Any) -> None:
        report_id, inputs = stale.report_id, stale.inputs
        lineage.record(self.database, task, report_id, inputs, self.run_id, version=version, **more)

    def record_whole(self, version: str | None = None, details: Metadata | None = None) -> None:
        """Records the asset's one result for the whole home, as made from the present inputs."""
        planner = self.pipeline.planner
        task = planner.task(self.asset)
        made = Stale(WHOLE_HOME, planner.recipe(task), None)
        self.record(task.name, made, version or hash_value(made.inputs), details=details)

    def version_of(self, asset: str) -> str:
        return lineage.data_version(self.database, [asset])

    def reason(self) -> str:
        counts = Counter(why for why, _ in sorted(self.reasons))
        counted = [f"{text} ({n:,})" if n > 1 else text for text, n in counts.most_common()]
        return "; ".join(counted) or "its inputs turned out unchanged"

    def announce(self, outcome: str) -> None:
        print(
            f"{self.asset:<20}{time.monotonic() - self.started:6.1f} s  {outcome}", file=sys.stderr
        )


@contextmanager
def open_stage(
    asset: str, pipeline: Pipeline, context: Context, share: Collection[str] | None = None
) -> Iterator[Stage]:
    """Refuses inputs that are out of date, which a selection made in the UI may have."""
    selected = {key.path[0] for key in context.job_def.asset_layer.executable_asset_keys}
    left_out = [name for name in ASSETS if name in ancestors_of(asset) - selected]
    try:
        if share is None and pipeline.is_shared:
            locks.take(pipeline.database, locks.WHOLE_STEP)
        if behind := list(filter(pipeline.planner.has_work, left_out)):
            raise UnavailableError(
                f"{asset} is made from {', '.join(behind)}, which must be brought up to date "
                "first. Select them too, or materialize all."
            )
        with counted_under(context.run.run_id):
            yield Stage(asset, pipeline, context, share)
    except PragsumError as error:
        raise dg.Failure(str(error)) from error
    finally:
        # The run's other assets go on, on the same connection.
        pipeline.database.rollback()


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
    version, reason, rows = stage.version_of(stage.asset), stage.reason(), stage.rows_changed
    inputs = {name: stage.version_of(name) for name in sorted(inputs_of(stage.asset))}
    seconds = time.monotonic() - stage.started
    lineage.record_rebuild(
        stage.database, stage.run_id, stage.asset, version, inputs, reason, rows, seconds
    )
    stage.database.commit()
    stage.announce(metadata.get("outcome") or f"{rows:,} {'row' if rows == 1 else 'rows'} changed")
    return dg.MaterializeResult(
        data_version=dg.DataVersion(version),
        metadata={"reason": reason, "rows_changed": rows, **metadata, "input_versions": inputs},
    )
