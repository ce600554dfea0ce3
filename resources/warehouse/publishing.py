"""The DuckDB file that analysts read. A copy is brought up to date and tested, then swapped in."""

import secrets
import time
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pragsum.runtime.atomic import remove, replacing, share_with_group
from resources.home.layout import Home
from resources.postgres.database import Database
from resources.store import lineage, table_changes
from resources.store.task_names import WAREHOUSE
from resources.warehouse.compiling import DataTest, Project, WarehouseError, compiled_project
from resources.warehouse.dbt_project import project_version
from resources.warehouse.files import delete_published, link_metrics
from resources.warehouse.spare import copy_published

if TYPE_CHECKING:
    from resources.warehouse.building import Built
    from resources.warehouse.queries import Answer


class FailedTestsError(WarehouseError):
    def __init__(self, tests: Mapping[DataTest, int]) -> None:
        self.tests = tests
        failed = [f"{test.name} ({rows:,})" for test, rows in tests.items() if rows]
        super().__init__(
            f"Rows fail dbt's tests, so metrics.duckdb stays as it was: {', '.join(failed)}."
        )


@dataclass(frozen=True)
class Publication:
    file_name: str
    # The caller records this as the result's details. The next build starts from a file that fits.
    stamp: dict[str, Any]
    # Why every mart was built anew, if it was.
    whole_because: str | None
    built: dict[str, "Built"]
    # Each test that ran, with the number of rows that fail it.
    tests: dict[DataTest, int]
    # For each mart that was built or asked for: its number of rows, and its newest ones.
    samples: dict[str, tuple[int, "Answer"]]


@dataclass(frozen=True)
class Warehouse:
    home: Home

    def published(self) -> str | None:
        link = self.home.metrics
        return link.readlink().name if link.is_symlink() and link.exists() else None

    def publish(self, database: Database, asked_for: Collection[str] = ()) -> Publication:
        """The marts in `asked_for` are tested and sampled even if they are unchanged.

        A link is swapped, so that a file that an analyst holds open is never in the way. The log of
        changes is emptied in the open transaction, in which the caller records the publication.
        """
        from resources.warehouse.building import Builder, open_draft

        name = f"metrics_{time.strftime('%Y%m%d_%H%M%S', time.gmtime())}_{secrets.token_hex(2)}"
        file = self.home.warehouse / f"{name}.duckdb"
        with _scratch(work := self.home.state / "dbt") as scratch, replacing(file) as draft:
            project = compiled_project(work)
            sources = _sources(project)
            if whole_because := self._why_whole(database):
                table_changes.watch(database, sources)
                database.commit()
            else:
                copy_published(self.home, draft)
            with open_draft(draft, scratch) as connection:
                changed = table_changes.take(database, sources)
                builder = Builder(connection, database, scratch, changed)
                for model in project.models:
                    (builder.create if whole_because else builder.update)(model)
                shown = {*asked_for, *builder.built_anew()}
                tests = builder.test(project.tests, shown)
                if any(rows and not test.only_warns for test, rows in tests.items()):
                    raise FailedTestsError(tests)
                samples = {
                    model.name: builder.sample(model.name)
                    for model in project.models
                    if model.name in shown
                }
            share_with_group(draft)
        # Before the swap, after which an analyst may write to the file.
        stamp = _stamp(database, file)
        # A whole build may follow a removal, of which the last file still has the rows.
        spare = None if whole_because else self.published()
        link_metrics(self.home, file.name)
        delete_published(self.home, but=file.name, spare=spare)
        return Publication(file.name, stamp, whole_because, builder.built, tests, samples)

    def _why_whole(self, database: Database) -> str | None:
        """Why the published file can't be built on."""
        last, name = lineage.whole_home_result(database, WAREHOUSE), self.published()
        if last is None:
            return "first build, or the first after a removal"
        if name is None or name != last.version:
            return "metrics.duckdb was deleted, or is not the file that was last published"
        stamp = _stamp(database, file := self.home.warehouse / name)
        if stamp["tables"] != last.details.get("tables"):
            return "pragsum was upgraded, and defines its tables anew"
        if stamp["file"] != last.details["file"] or Path(f"{file}.wal").exists():
            return "metrics.duckdb was written to, or copied"
        return None


def _stamp(database: Database, file: Path) -> dict[str, Any]:
    found = file.stat()
    return {
        "tables": [project_version(), table_changes.schema_version(database)],
        "file": [found.st_size, found.st_mtime_ns],
    }


def _sources(project: Project) -> set[str]:
    return {table for query in (*project.models, *project.tests) for table in query.sources}


@contextmanager
def _scratch(work: Path) -> Iterator[Path]:
    remove(scratch := work / "scratch")
    scratch.mkdir(parents=True)
    try:
        yield scratch
    finally:
        remove(scratch)
