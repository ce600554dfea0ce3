"""With `pragsum serve` up: how soon a dropped PDF is summarized, and a flood's runs."""

import shutil
import socket
import subprocess
import sys
import tempfile
import time
from argparse import ArgumentParser
from collections.abc import Callable
from pathlib import Path

from benchmarks.commands import PRAGSUM
from pragsum.rendering.terminal import table
from pragsum.settings import Settings
from resources.home.layout import Home
from resources.instance.daemon import daemon_state
from resources.postgres.database import Database, open_database
from resources.store import locks
from resources.warehouse.queries import query_warehouse

_PATIENCE_SECONDS = 1200
_NOTE = "Chair's statement\n\nRevenue rose by {} thousand, and the Board proposes a dividend.\n"


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("pdf", type=Path)
    parser.add_argument("--files", type=int, default=1000, help="short reports dropped at once")
    parser.add_argument("--keep", type=Path, help="a new folder in which to leave the home")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        home = Home.find(arguments.keep or Path(scratch, "home"))
        subprocess.run([PRAGSUM, "run", "--home", home.root], capture_output=True, check=True)
        with socket.create_server(("127.0.0.1", 0)) as free:
            command = [PRAGSUM, "serve", f"--home={home.root}", f"--port={free.getsockname()[1]}"]
        with open_database(home, Settings()) as database, subprocess.Popen(command) as server:
            try:
                rows = _measure(home, database, arguments.pdf, arguments.files)
            finally:
                server.terminate()
    print(table(("what", "measured", "target"), rows))


def _measure(home: Home, database: Database, pdf: Path, files: int) -> list[tuple[str, float, str]]:
    def count(query: str) -> int:
        database.commit()
        return int(database.scalar(query))

    def has_published(reports: int) -> bool:
        query = "select count(*) from summaries where is_default"
        is_idle = not locks.is_held(database, locks.HOME)
        return is_idle and query_warehouse(home, query).rows == [(reports,)]

    ticks = f"select count(*) from {database.schema}_dagster.job_ticks where status = 'SKIPPED'"
    _wait_for(lambda: daemon_state(home) == "running" and count(ticks) >= 2)
    dropped = time.monotonic()
    shutil.copy(pdf, home.root / "inbox" / "dropped.pdf")
    summarized = _wait_for(home.brief_file("dropped").exists) - dropped
    published = _wait_for(lambda: has_published(1)) - dropped

    runs_before, dropped = count("select count(*) from runs"), time.monotonic()
    for number in range(files):
        (home.root / "inbox" / f"note-{number}.txt").write_text(_NOTE.format(number), "utf-8")
    flooded = _wait_for(lambda: has_published(1 + files)) - dropped
    return [
        ("seconds to the PDF's brief", round(summarized, 1), "8; goal 3"),
        ("seconds to its rows in DuckDB", round(published, 1), "12; goal 5"),
        (f"runs for {files:,} files", count("select count(*) from runs") - runs_before, "a few"),
        ("seconds to their rows in DuckDB", round(flooded, 1), ""),
    ]


def _wait_for(condition: Callable[[], bool]) -> float:
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while not condition():
        if time.monotonic() > deadline:
            sys.exit("It didn't happen in time. `pragsum status` may say why.")
        time.sleep(0.05)
    return time.monotonic()


if __name__ == "__main__":
    main()
