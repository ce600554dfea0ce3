"""An open home, held by one run at a time."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from pragsum.profile import MODELS_FOLDER, Profile
from pragsum.runtime.atomic import remove_drafts
from pragsum.settings import Settings, load_settings
from resources.home.access import require_writable
from resources.home.alerts import alert
from resources.home.layout import Home
from resources.home.model_files import ModelFiles
from resources.home.setup import prepare_home
from resources.planning.home_state import HomeState
from resources.postgres.database import Database, open_database
from resources.store import locks, numbering, runs
from resources.store.vectors import VectorTable

# A worker ends a step within seconds of its run's death, unless the worker is frozen.
_ORPHAN_SECONDS = 20


@dataclass(frozen=True)
class Pipeline:
    home: Home
    settings: Settings
    database: Database
    # In a worker, where the same run's other steps go on at the same time.
    is_shared: bool = False

    @property
    def state(self) -> HomeState:
        return HomeState(self.home, self.settings, self.database)

    @property
    def models(self) -> ModelFiles:
        return ModelFiles(self.home)

    def profile(self) -> Profile:
        return self.state.profile()

    def vectors(self) -> VectorTable:
        return VectorTable(self.database, str(self.state.home_version("embedder")))


@contextmanager
def open_pipeline(home: Home, run_id: str | None = None) -> Iterator[Pipeline]:
    """Waits for any other run in the home. The lock is released when the connection ends.

    A run that gives its id is known to be alive while it waits.
    """
    settings = prepare_home(home)
    require_writable(
        home, home.root, home.briefs, home.summaries, home.warehouse, home.root / MODELS_FOLDER
    )
    with open_database(home, settings) as database:
        if run_id:
            locks.take(database, run_id)
        if not locks.try_take(database, locks.HOME):
            print("Another run is at work in this home. Waiting for it.", file=sys.stderr)
            locks.take(database, locks.HOME)
        _wait_for_orphaned_steps(database)
        numbering.reset_sequences(database)
        pipeline = Pipeline(home, load_settings(home.root), database)
        remove_drafts(pipeline.models.folder(""))
        if runs.mark_dead(database):
            for folder in (home.briefs, home.summaries, home.warehouse):
                remove_drafts(folder)
            alert(home, pipeline.settings.alerts, {"run": {runs.SUBJECT: runs.DIED}})
        database.commit()
        yield pipeline


@contextmanager
def open_for_worker(home: Home, run_id: str, step_id: str) -> Iterator[Pipeline | None]:
    """The home for one step in a worker: None if its run is over, or another worker has it."""
    settings = load_settings(home.root)
    with open_database(home, settings) as database:
        # In this order: the next run then either finds this step, or the step finds its run dead.
        locks.take(database, locks.STEPS, shared=True)
        is_wanted = locks.is_held(database, run_id) and locks.try_take(database, step_id)
        database.commit()
        yield Pipeline(home, settings, database, is_shared=True) if is_wanted else None


def _wait_for_orphaned_steps(database: Database) -> None:
    """Steps of a run that died must not write while the next run does."""
    deadline = time.monotonic() + _ORPHAN_SECONDS
    while locks.is_held(database, locks.STEPS):
        if time.monotonic() > deadline:
            locks.disconnect_holders(database, locks.STEPS)
        time.sleep(0.2)
