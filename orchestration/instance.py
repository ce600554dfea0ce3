"""A home's Dagster instance, whose storage is in the home's Postgres."""

import os
from pathlib import Path

from resources.atomic import write_text
from resources.database import Database
from resources.home import Home


def point_dagster_at(home: Home, database: Database) -> None:
    """Sets this process, and those that it starts, to use the instance."""
    folder = home.state / "dagster"
    write_text(folder / "dagster.yaml", Path(__file__).with_name("dagster.yaml").read_text("utf-8"))
    url = database.url.update_query_dict({"options": f"-csearch_path={database.schema}_dagster"})
    # Dagster's storage works with no other driver.
    url = url.set(drivername="postgresql+psycopg2")
    os.environ.update(
        DAGSTER_HOME=str(folder),
        PRAGSUM_DAGSTER_STORAGE=url.render_as_string(hide_password=False),
        PRAGSUM_HOME=str(home.root),
    )
