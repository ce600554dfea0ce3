"""The home as Dagster sees it: the one resource of every asset."""

import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path
from typing import Any

import dagster as dg
from pydantic import Field

from pragsum.runtime.atomic import write_text
from resources.home.layout import Home
from resources.instance.runs import conducting
from resources.planning.pipeline import Pipeline, open_pipeline
from resources.support.hashing import hash_value

_lent: ContextVar[Pipeline | None] = ContextVar("lent", default=None)


@contextmanager
def lending(pipeline: Pipeline) -> Iterator[None]:
    """For a caller that holds the home already, as `pragsum run` and a worker do."""
    token = _lent.set(pipeline)
    try:
        yield
    finally:
        _lent.reset(token)


@contextmanager
def holding(home: Home, instance: dg.DagsterInstance, run: dg.DagsterRun) -> Iterator[Pipeline]:
    """The home, for the whole of one run."""
    if lent := _lent.get():
        with conducting(lent, instance, run.run_id, run.job_name, run.tags):
            yield lent
        return
    with (
        open_pipeline(home, run.run_id) as pipeline,
        conducting(pipeline, instance, run.run_id, run.job_name, run.tags),
    ):
        pipeline.planner.notice_losses()
        yield pipeline


class HomeResource(dg.ConfigurableResource[Pipeline]):
    """Opens a home, with its Postgres, and keeps other runs out of it meanwhile."""

    path: str = Field(description="The home's folder.")

    @contextmanager
    def yield_for_execution(self, context: dg.InitResourceContext) -> Iterator[Pipeline]:
        if lent := _lent.get():
            yield lent
            return
        assert context.instance is not None and context.run is not None
        with holding(Home.find(self.path), context.instance, context.run) as pipeline:
            yield pipeline


def notes_folder(home: Home) -> Path:
    return home.state / "step-notes"


class StepNotes(dg.ConfigurableIOManager):
    """Carries ids and counts between a cluster's steps, as JSON files that last for the run."""

    path: str = Field(description="The home's folder.")

    def handle_output(self, context: dg.OutputContext, obj: Any) -> None:
        write_text(self._file(context.get_identifier()), json.dumps(obj))

    def load_input(self, context: dg.InputContext) -> Any:
        return json.loads(self._file(context.get_identifier()).read_bytes())

    def _file(self, identifier: Sequence[str]) -> Path:
        return notes_folder(Home.find(self.path)) / f"{hash_value(list(identifier))}.json"
