"""The files of the systems folder, and the summaries that were made of them."""

from collections.abc import Mapping
from dataclasses import astuple
from typing import TYPE_CHECKING

from resources.postgres.database import Database

if TYPE_CHECKING:
    from pragsum.analysis.systems import Placement

FOLDER = "systems"


def presets(database: Database) -> dict[str, str]:
    """The preset of each report that has been read."""
    query = "select report_id, preset from reports where text_hash is not null"
    return dict(database.rows(query))


def made(database: Database, task: str) -> dict[tuple[str, str], dict[str, object]]:
    """What each outside summary was made from, by its method and report."""
    query = """
        select substr(task, length(:under) + 1) as method, report_id, inputs
        from lineage where task ^@ :under
    """
    return {(method, id_): inputs for method, id_, inputs in database.rows(query, under=f"{task}/")}


def save_placements(database: Database, placements: Mapping[str, "Placement"]) -> None:
    wanted = {(path, *astuple(placement)) for path, placement in placements.items()}
    stored = set(database.rows("select * from system_files"))
    database.execute(
        "delete from system_files where path = any(cast(:paths as text[]))",
        paths=[row[0] for row in stored - wanted],
    )
    with database.driver.cursor() as cursor:
        cursor.executemany("insert into system_files values (%s, %s, %s, %s)", wanted - stored)


def placed_paths(database: Database) -> list[str]:
    return database.column("select path from system_files")


def ever_had_files(database: Database) -> bool:
    query = "select exists (select from files where folder = :folder)"
    return bool(database.scalar(query, folder=FOLDER))
