"""A Celery worker for one home. It does a step only while that step's run is alive."""

import logging
import os
import signal
import socket
import sys
import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

import dagster as dg
from celery import Task, states
from celery.exceptions import Ignore, SecurityWarning

from orchestration.assembly import build_definitions
from orchestration.cluster.queue import celery_arguments, connect
from orchestration.home_resource import reuse_pipeline
from orchestration.instance import open_instance
from pragsum.errors import PragsumError
from pragsum.settings import Settings
from resources.dagster_internals.celery_executor import register_step_task
from resources.home.layout import Home
from resources.planning.pipeline import Pipeline, open_for_worker
from resources.postgres.database import open_database
from resources.store import locks

_LOOK_SECONDS = 2
# A process that has trained or held a large model is replaced after its step.
_MOST_KEPT_KB = 2 * 2**20


def work(home: Home, settings: Settings) -> int:
    class Step(Task):  # type: ignore[misc]
        def __call__(self, **message: Any) -> Any:
            run_id = self.request.headers["run_id"]
            with open_for_worker(home, run_id, self.request.id) as pipeline:
                done = self.backend.get_task_meta(self.request.id, cache=False)["status"]
                if pipeline is None or done == states.SUCCESS:
                    raise Ignore
                with reuse_pipeline(pipeline), _killed_if_run_ends(run_id, pipeline):
                    return self.run(**message)

    app = connect({**celery_arguments(home, settings), "task_cls": Step})
    register_step_task(app)
    with open_database(home, settings) as database, open_instance(home, database):
        pass  # Opening it makes Dagster's tables, and sets the variables that steps find it by.
    # Imported once, here, for every process that is forked to do steps.
    build_definitions(home, on_cluster=True)
    for category in (SecurityWarning, dg.BetaWarning):
        warnings.simplefilter("ignore", category)
    # Its line about a killed process says enough, without the traceback that follows.
    logging.getLogger("celery.worker.request").disabled = True
    print(f"Waiting for the steps of {home.root} (Ctrl-C stops it)", file=sys.stderr)
    # One step at a time, as a step uses all cores.
    worker = app.Worker(
        hostname=f"{os.getpid()}@{socket.gethostname()}",
        concurrency=1,
        max_memory_per_child=_MOST_KEPT_KB,
        loglevel="WARNING",
        quiet=True,
        without_gossip=True,
        without_heartbeat=True,
        without_mingle=True,
    )
    worker.start()
    return 0


@contextmanager
def _killed_if_run_ends(run_id: str, pipeline: Pipeline) -> Iterator[None]:
    """Kills this process once the run is gone. Celery then starts another."""
    is_done = threading.Event()

    def watch() -> None:
        if is_done.wait(_LOOK_SECONDS):
            return
        with suppress(PragsumError), open_database(pipeline.home, pipeline.settings) as database:
            while locks.is_held(database, run_id):
                database.commit()
                if is_done.wait(_LOOK_SECONDS):
                    return
        if not is_done.is_set():
            print("The run is gone, or its Postgres is, so its step ends here.", file=sys.stderr)
            signal.raise_signal(signal.SIGKILL)

    threading.Thread(target=watch, daemon=True).start()
    try:
        yield
    finally:
        is_done.set()
