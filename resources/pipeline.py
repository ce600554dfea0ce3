"""An open home, held by one run at a time."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from pragsum.profile import Profile
from pragsum.settings import Settings, load_settings
from resources.atomic import remove
from resources.database import Database, open_database
from resources.home import Home
from resources.home_setup import prepare_home
from resources.model_files import MODEL_PARTS, ModelFiles
from resources.planner import Planner
from resources.store.vectors import VectorTable


@dataclass(frozen=True)
class Pipeline:
    home: Home
    settings: Settings
    database: Database

    @property
    def planner(self) -> Planner:
        return Planner(self.home, self.settings, self.database)

    @property
    def models(self) -> ModelFiles:
        return ModelFiles(self.home)

    def profile(self) -> Profile:
        made = {name: model for name in MODEL_PARTS if (model := self.planner.model_id(name))}
        return Profile.of_models(self.home.root, self.settings, made)

    def vectors(self) -> VectorTable:
        return VectorTable(self.database, str(self.planner.model_id("embedder")))


@contextmanager
def open_pipeline(home: Home) -> Iterator[Pipeline]:
    """Waits for any other run in the home. The lock goes with the connection, however that ends."""
    with open_database(home, prepare_home(home)) as database:
        lock = "advisory_lock(hashtext(:schema))"
        if not database.scalar(f"select pg_try_{lock}", schema=database.schema):
            print("Another run is at work in this home. Waiting for it.", file=sys.stderr)
            database.execute(f"select pg_{lock}", schema=database.schema)
        database.commit()
        pipeline = Pipeline(home, load_settings(home.root), database)
        for draft in pipeline.models.folder("").glob(".draft-*"):
            remove(draft)
        yield pipeline
