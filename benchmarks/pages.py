"""How soon each page answers in a home of 2,600 reports: python -m benchmarks.pages HOME

HOME has a few real reports. In a copy of it their rows are multiplied, in the record and in the
warehouse, under other ids and names. Their texts are not, as a page reads one text, by its key; nor
is the search index, which `benchmarks.search` times.
"""

import html
import re
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median, quantiles
from urllib.request import Request, urlopen

import duckdb

from orchestration.pages.addresses import COMPANIES, METHODS, REPORTS, SOURCE, STATIC, address
from pragsum.rendering.terminal import table
from pragsum.settings import load_settings
from resources.home.access_token import access_token
from resources.home.layout import Home
from resources.postgres.database import open_database
from resources.warehouse.queries import query_warehouse

_REPORTS = 2600
_RENAMED = ("report_id", "previous_report_id", "file_id", "path", "company_id", "company", "name")
_IN_RECORD = (
    "files", "reports", "company_reports", "statements", "statement_figures", "statement_lines",
    "briefs", "warnings", "compared_reports", "changes",
)  # fmt: skip
_IN_WAREHOUSE = (
    "reports", "company_reports", "companies", "financials", "statement_figures", "warnings",
    "summaries", "scores",
)  # fmt: skip
_COLUMNS = """
    select column_name from information_schema.columns
    where table_name = '{}' and table_schema = current_schema() order by ordinal_position
"""
_CITATION = re.compile(r'class="cite" href="[^"?]*(\?[^"]*)"')
# Every so-manyth of a brief's citations is opened.
_EVERY = 4


def _copying(name: str, columns: list[str], copies: int) -> str:
    values = ", ".join(f"n || '-' || {one}" if one in _RENAMED else f'"{one}"' for one in columns)
    numbers = f"generate_series(1, {copies}) as numbers (n)"
    return f"insert into {name} select {values} from {name}, {numbers}"


def multiplied(source: Home, folder: Path) -> Home:
    home = Home(shutil.copytree(source.root, folder / "home", symlinks=True))
    inbox = source.resolve(load_settings(source.root).folders.reports)
    shutil.copytree(inbox, home.root / "inbox", dirs_exist_ok=True)
    # A yearly schedule takes the sensor's place, so that no run starts.
    (home.root / "pragsum.toml").write_text('watch.cron = "17 3 28 2 *"\n')
    copies = -(-_REPORTS // len(query_warehouse(home, "from financials").rows)) - 1
    with open_database(home, load_settings(home.root)) as database:
        for name in _IN_RECORD:
            database.execute(_copying(name, database.column(_COLUMNS.format(name)), copies))
        database.execute("analyze")
        database.commit()
        for path in database.column("select path from reports"):
            (file := home.root / "inbox" / path).parent.mkdir(parents=True, exist_ok=True)
            file.touch()
    with duckdb.connect(home.metrics.resolve()) as warehouse:
        for name in _IN_WAREHOUSE:
            columns = [row[0] for row in warehouse.execute(_COLUMNS.format(name)).fetchall()]
            warehouse.execute(_copying(name, columns, copies))
    return home


@contextmanager
def _served(home: Home) -> Iterator[str]:
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = [Path(sys.executable).with_name("pragsum"), "serve", "--home", home.root]
    with subprocess.Popen([*command, "--port", str(port)], stderr=subprocess.DEVNULL) as server:
        try:
            # Dagster's processes have the cores to themselves while they start.
            time.sleep(30)
            yield f"http://127.0.0.1:{port}"
        finally:
            server.terminate()


def main(folder: str) -> None:
    source, seconds = Home.find(folder), dict[str, list[float]]()
    reports = query_warehouse(source, "select report_id, company_id from financials").rows
    with (
        tempfile.TemporaryDirectory() as scratch,
        _served(home := multiplied(source, Path(scratch))) as origin,
    ):
        token = {"authorization": f"Bearer {access_token(home)}"}

        def get(title: str, path: str) -> str:
            start = time.perf_counter()
            page: str = urlopen(Request(origin + path, headers=token)).read().decode()
            title = "a PDF's page" if title == "a report's text" and "<img" in page else title
            seconds.setdefault(title, []).append(time.perf_counter() - start)
            return page

        # This waits until the web server is up.
        urlopen(Request(f"{origin}{STATIC}/pages.js", headers=token)).close()
        for report_id, company_id in reports:
            get("companies", COMPANIES)
            get("companies, filtered and sorted", address(COMPANIES, q="1", sort="-revenue"))
            get("a company", address(COMPANIES, company_id))
            get("methods", METHODS)
            for tab in ("statements", "summary"):
                get(f"a report's {tab}", address(REPORTS, report_id, tab=tab))
            brief = get("a report's brief", address(REPORTS, report_id))
            for query in _CITATION.findall(brief)[::_EVERY]:
                get("a report's text", SOURCE + html.unescape(query))
    rows = [
        (
            title,
            len(times),
            *(
                round(s, 3)
                for s in (times[0], median(times), quantiles(times, n=10, method="inclusive")[-1])
            ),
        )
        for title, times in seconds.items()
    ]
    print(table(("page", "requests", "first", "median", "nine in ten"), rows))


if __name__ == "__main__":
    main(*sys.argv[1:])
