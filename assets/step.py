"""What every asset does alike: find what is out of date, make it, and record from what."""

import sys
import time
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass, field
from logging import Logger
from typing import Any, TypeVar

from pragsum.errors import PragsumError, UnavailableError
from pragsum.runtime.workers import map_here, map_isolated
from resources.planning.pipeline import Pipeline
from resources.planning.planner import Planner
from resources.planning.reasons import change_of, reasons_for
from resources.planning.tasks import Results, Task
from resources.store import lineage, lineage_changes
from resources.store.lineage import WHOLE_HOME, Stale
from resources.support.hashing import hash_value
from resources.support.lone_work import map_lone

Loaded = TypeVar("Loaded")
Made = TypeVar("Made")
Metadata = Mapping[str, Any]

# A killed run loses at most this many reports' work.
BATCH_SIZE = 50


@dataclass
class Step:
    """One materialization of one asset. Its methods take the task named as the asset by default."""

    asset: str
    pipeline: Pipeline
    planner: Planner
    run_id: str
    run_tags: Mapping[str, str]
    log: Logger
    # In one batch of a cluster's run: its reports' ids, or its files' paths. None is all of them.
    batch: Collection[str] | None = None
    rows_changed: int = 0
    # Each reason for the work, with the report or file that it holds for.
    reasons: set[tuple[str, str]] = field(default_factory=set)
    started: float = field(default_factory=time.monotonic)

    def __post_init__(self) -> None:
        self.settings = self.pipeline.settings
        self.database = self.pipeline.database

    def task(self, task: Results | None = None) -> Task:
        """The task as this home's settings shape it."""
        return self.planner.task(task.name if task else self.asset)

    def stale(self, task: Results | None = None) -> list[Stale]:
        """The task's results that are out of date. It notes why, for the materialization."""
        found = self.planner.stale(self.task(task))
        if self.batch is not None:
            found = [stale for stale in found if stale.report_id in self.batch]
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
        task: Results | None = None,
        version_of: Callable[[Made], str | None] | None = None,
        is_provisional: Callable[[Made], bool] | None = None,
        in_workers: bool | Callable[[], bool] = True,
        threads: int = 1,
    ) -> None:
        """Brings a task up to date for each report. `save` gives the number of rows changed.

        `make` may not touch the database. With `version_of`, a result that comes out the same
        leaves later tasks up to date, and None says that the report has no such result. Outside the
        workers, `threads` makes several at once. A function for `in_workers` is called only if
        there is work, so it may load a model. A provisional result is saved, and is made again by
        the next run.
        """
        task = task or Results(self.asset)
        if not (pending := self.stale(task)):
            return
        loaded = (load(stale.report_id) for stale in pending)
        if not (in_workers() if callable(in_workers) else in_workers):
            outcomes = map_here(make, loaded, threads=threads)
        elif len(pending) == 1:
            outcomes = map_lone(make, next(loaded))
        else:
            outcomes = map_isolated(make, loaded)
        for stale, (_, made) in zip(
            pending, self.in_batches(outcomes, len(pending), task.name), strict=True
        ):
            try:
                if isinstance(made, PragsumError):
                    raise made
                # In two statements, as `save` may add to the count itself.
                changed = save(stale.report_id, made)
                self.rows_changed += changed
            except PragsumError as error:
                self.log_failure()
                if isinstance(error, UnavailableError):
                    stale.inputs[lineage.TRANSIENT] = True
                self.record(task, stale.report_id, stale.inputs, None, error=str(error))
            else:
                version = version_of(made) if version_of else hash_value(stale.inputs)
                if is_provisional and is_provisional(made):
                    stale.inputs[lineage.TRANSIENT] = True
                self.record(task, stale.report_id, stale.inputs, version)

    def in_batches(self, items: Iterator[Made], total: int, title: str) -> Iterator[Made]:
        """Shows progress, and commits what was saved after each batch."""
        from tqdm import tqdm

        with tqdm(desc=title, total=total, disable=None if total else True, leave=False) as bar:
            for number, item in enumerate(items, start=1):
                yield item
                bar.update()
                if number % BATCH_SIZE == 0:
                    self.database.commit()
        self.database.commit()

    def record(
        self, task: Results, report_id: str, inputs: Metadata, version: str | None, **more: Any
    ) -> None:
        lineage.record(
            self.database, task.name, report_id, inputs, self.run_id, version=version, **more
        )

    def record_for_home(
        self,
        version: str | None = None,
        details: Metadata | None = None,
        *,
        task: Results | None = None,
    ) -> None:
        """Records a task's one result for the whole home, as made from the present inputs."""
        inputs = self.planner.recipe(own := self.task(task))
        self.record(own, WHOLE_HOME, inputs, version or hash_value(inputs), details=details)

    def record_rebuild(self) -> tuple[str, Metadata]:
        """Ends the step. Gives the asset's data version, and the metadata that every asset has."""
        database, reason, rows = self.database, self._reason(), self.rows_changed
        names = [self.asset, *self.planner.graph.inputs_of(self.asset)]
        inputs = lineage_changes.data_versions(database, names)
        version = inputs.pop(self.asset)
        lineage.record_rebuild(
            database, self.run_id, self.asset, version, inputs, reason, rows, self.seconds
        )
        database.commit()
        return version, {"reason": reason, "rows_changed": rows, "input_versions": inputs}

    def log_failure(self) -> None:
        """Names no report, as `pragsum remove` could not take the name out of Dagster's log."""
        self.log.warning("An input failed. `pragsum status` says which, and why.")

    def announce(self, outcome: str) -> None:
        width = max(map(len, self.planner.graph.assets)) + 1
        name = self.asset.replace("_", " ")
        print(f"{name:<{width}}{self.seconds:6.1f} s  {outcome}", file=sys.stderr)

    @property
    def seconds(self) -> float:
        return time.monotonic() - self.started

    def _reason(self) -> str:
        counts = Counter(why for why, _ in sorted(self.reasons))
        if len(counts) > 1:
            # One of the asset's tasks follows another, which tells a user nothing.
            counts.pop(change_of(self.asset), None)
        listed = [f"{text} ({n:,})" if n > 1 else text for text, n in counts.most_common()]
        return "; ".join(listed) or "its inputs turned out unchanged"


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"
