"""The home as Dagster sees it: the one resource of every asset."""

import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path
from typing import Any

import dagster as dg
from pydantic import Field

from assets.graph import planner_for
from pragsum.runtime.atomic import write_text
from resources.home.layout import Home
from resources.instance.runs import recorded_run
from resources.planning.pipeline import Pipeline, open_pipeline
from resources.support.hashing import hash_value

_open_pipeline: ContextVar[Pipeline | None] = ContextVar("open_pipeline", default=None)


@contextmanager
def reuse_pipeline(pipeline: Pipeline) -> Iterator[None]:
    """Has assets use this pipeline, and not wait for the home's lock, which the caller holds."""
    token = _open_pipeline.set(pipeline)
    try:
        yield
    finally:
        _open_pipeline.reset(token)


@contextmanager
def pipeline_for_run(
    home: Home, instance: dg.DagsterInstance, run: dg.DagsterRun
) -> Iterator[Pipeline]:
    """Holds the home's lock for the whole of a run, and records the run."""
    if already_open := _open_pipeline.get():
        with recorded_run(already_open, instance, run.run_id, run.job_name, run.tags):
            yield already_open
            planner_for(already_open).settle()
        return
    with (
        open_pipeline(home, run.run_id) as pipeline,
        recorded_run(pipeline, instance, run.run_id, run.job_name, run.tags),
    ):
        planner_for(pipeline).mark_lost_results()
        yield pipeline
        planner_for(pipeline).settle()


class HomeResource(dg.ConfigurableResource[Pipeline]):
    """Opens a home, with its Postgres, and keeps other runs out of it meanwhile."""

    path: str = Field(description="The home's folder.")

    @contextmanager
    def yield_for_execution(self, context: dg.InitResourceContext) -> Iterator[Pipeline]:
        if already_open := _open_pipeline.get():
            yield already_open
            return
        assert context.instance is not None and context.run is not None
        with pipeline_for_run(Home.find(self.path), context.instance, context.run) as pipeline:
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
