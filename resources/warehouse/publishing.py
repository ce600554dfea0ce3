"""The DuckDB file that analysts read. It is built and tested whole, then swapped in."""

import fcntl
import json
import os
import secrets
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from pragsum.errors import PragsumError
from pragsum.runtime.atomic import remove, replacing, share_with_group
from resources.home.layout import Home
from resources.postgres.database import Database
from resources.warehouse.dbt_project import PROJECT_FOLDER, marts, source_tables
from resources.warehouse.files import delete_published, link_metrics

if TYPE_CHECKING:
    from resources.warehouse.queries import Answer

# The dbt project names this folder too.
_SCRATCH = "scratch"


class WarehouseError(PragsumError):
    """dbt could not build the tables, or a test of them failed."""


@dataclass(frozen=True)
class Publication:
    file_name: str
    tests_passed: int
    # Each mart's number of rows, and its first ones.
    samples: dict[str, tuple[int, "Answer"]]


@dataclass(frozen=True)
class Warehouse:
    home: Home

    def published(self) -> str | None:
        link = self.home.metrics
        return link.readlink().name if link.is_symlink() and link.exists() else None

    def publish(self, database: Database) -> Publication:
        """A link is swapped, so that a file that an analyst holds open is never in the way."""
        from resources.store.export import export_table
        from resources.warehouse.queries import sample_tables

        work = self.home.state / "dbt"
        work.mkdir(exist_ok=True)
        stamp = time.strftime("%Y%m%d_%H%M%S", time.gmtime())
        name = f"metrics_{stamp}_{secrets.token_hex(2)}"
        with _scratch(work) as lock, _start_dbt(work, lock) as dbt:
            for table in source_tables():
                export_table(database, table, work / _SCRATCH / f"{table}.parquet")
            database.commit()
            tests_passed = _build(dbt, work)
            built = work / _SCRATCH / "metrics.duckdb"
            # Before the swap, after which an analyst may hold the file for writing.
            samples = sample_tables(built, [mart.name for mart in marts()])
            with replacing(self.home.warehouse / f"{name}.duckdb") as draft:
                # A copy takes the folder's group, where a move would keep its own.
                shutil.copyfile(built, draft)
                share_with_group(draft)
        link_metrics(self.home, f"{name}.duckdb")
        delete_published(self.home, but=f"{name}.duckdb")
        return Publication(f"{name}.duckdb", tests_passed, samples)


@contextmanager
def _scratch(work: Path) -> Iterator[int]:
    """An empty folder, and a lock that dbt inherits: a killed run's dbt may still be at work."""
    with (work / "lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        remove(work / _SCRATCH)
        (work / _SCRATCH).mkdir()
        try:
            yield lock.fileno()
        finally:
            remove(work / _SCRATCH)


def _start_dbt(work: Path, lock: int) -> subprocess.Popen[str]:
    """In `work`, where paths are relative, so that none of the home's enters dbt's SQL."""
    inherited = {key: value for key, value in os.environ.items() if not key.startswith("DBT_")}
    return subprocess.Popen(
        [sys.executable, "-P", Path(__file__).with_name("dbt_process.py")],
        cwd=work,
        env=inherited | {"DO_NOT_TRACK": "1"},
        pass_fds=[lock],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        errors="replace",
    )


def _build(dbt: subprocess.Popen[str], work: Path) -> int:
    """Gives the number of tests that passed."""
    folders = {
        "project-dir": PROJECT_FOLDER,
        "profiles-dir": PROJECT_FOLDER,
        "target-path": work / "target",
        "log-path": work / "logs",
    }
    arguments = ["build", *(f"--{option}={folder}" for option, folder in folders.items())]
    # Unit tests check the SQL, not the data, so the project's own test suite runs those.
    arguments += ["--exclude-resource-type=unit_test", "--no-use-colors", "--quiet"]
    arguments += ["--log-level-file=info", "--no-populate-cache", "--no-write-json"]
    output, errors = dbt.communicate(json.dumps(arguments))
    if dbt.returncode:
        raise WarehouseError(
            "dbt failed, so metrics.duckdb stays as it was. "
            f"Its log is in {work / 'logs'}.\n{(output + errors).strip()[-2000:]}"
        )
    return int(output.split()[-1])
