"""The home as Dagster sees it: the one resource of every asset."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

import dagster as dg
from pydantic import Field
from sqlalchemy.exc import OperationalError

from resources.home import Home
from resources.pipeline import Pipeline, open_pipeline

_HOLDS_LOCK = "pragsum/holds_lock"
_UNFINISHED = [dg.DagsterRunStatus.STARTED, dg.DagsterRunStatus.CANCELING]


class HomeResource(dg.ConfigurableResource[Pipeline]):
    """Opens a home, with its Postgres, and keeps other runs out of it meanwhile."""

    path: str = Field(description="The home's folder.")

    @contextmanager
    def yield_for_execution(self, context: dg.InitResourceContext) -> Iterator[Pipeline]:
        with open_pipeline(Home.find(self.path)) as pipeline, _as_only_run(context):
            pipeline.planner.notice_losses()
            yield pipeline


def opened_home(pipeline: Pipeline) -> dg.ResourceDefinition:
    """The resource for a caller that holds the home already."""

    def provide(context: dg.InitResourceContext) -> Iterator[Pipeline]:
        with _as_only_run(context):
            yield pipeline

    return dg.ResourceDefinition(provide, description="The home that `pragsum run` opened.")


@contextmanager
def _as_only_run(context: dg.InitResourceContext) -> Iterator[None]:
    """This run has the lock, so any other that still claims it has died."""
    instance, run = context.instance, context.run
    assert instance is not None and run is not None
    for dead in instance.get_runs(dg.RunsFilter(statuses=_UNFINISHED, tags={_HOLDS_LOCK: "yes"})):
        instance.report_run_failed(dead, "Its process died. A later run took up its work.")
    instance.add_run_tags(run.run_id, {_HOLDS_LOCK: "yes"})
    try:
        yield
    finally:
        # If Postgres is what failed, the claim stays, and the next run settles it.
        with suppress(OperationalError):
            instance.add_run_tags(run.run_id, {_HOLDS_LOCK: "no"})
