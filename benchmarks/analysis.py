"""The example queries, the significance test and the dashboard: python -m benchmarks.analysis HOME

The dashboard's cached pages are dropped first, so that its first writing is timed too.
"""

import shutil
import sys
import tempfile
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np
from playwright.sync_api import sync_playwright

from benchmarks.commands import measure, seconds_of
from benchmarks.peers import import_seconds
from pragsum.metrics.statistics import ALPHA, randomization_tests
from pragsum.rendering.terminal import table
from resources.home.layout import Home
from resources.planning.pipeline import open_pipeline
from resources.support.bundled import bundled_path
from resources.warehouse.queries import query_warehouse

Rows = Iterator[tuple[str, float, str]]

_SHUFFLES = 2000
_GAPS = """
    select sum(case method when 'ranked' then value else -value end)
    from scores join reports using (report_id)
    where on_leaderboard and metric = 'fns_rouge2' and method in ('ranked', 'lead')
    group by report_id having count(value) = 2 order by report_id
"""
# Resolves once the browser has drawn what was last changed.
_DRAWN = "new Promise(done => requestAnimationFrame(() => setTimeout(done)))"


def _queries(home: Home) -> Rows:
    peer = import_seconds("duckdb")
    yield "import duckdb", peer, ""
    for path in sorted(bundled_path("sql").glob("examples/*.sql")):
        seconds = measure("sql", path, "--home", home.root, best_of=3).seconds
        yield f"pragsum sql {path.stem}", seconds, f"{seconds / peer:.1f} times the import"


def _shuffled(home: Home) -> Rows:
    gaps = np.array(query_warehouse(home, _GAPS).rows)
    signs = np.random.default_rng(1).choice([-1, 1], size=(len(gaps), _SHUFFLES))
    started = time.perf_counter()
    rejected = np.mean([test.p_value < ALPHA for test in randomization_tests(gaps * signs)])
    title = f"{_SHUFFLES:,} tests of {len(gaps):,} reports, labels shuffled"
    yield title, time.perf_counter() - started, f"{rejected:.1%} rejected"


def _dashboard(home: Home, file: Path) -> Rows:
    with open_pipeline(home) as pipeline:
        pipeline.database.execute("delete from dashboard_pages")
        pipeline.database.commit()
    for title in ("pragsum dashboard, first", "pragsum dashboard, again"):
        seconds = measure("dashboard", "--home", home.root, "--output", file).seconds
        yield title, seconds, f"{file.stat().st_size / 1e6:.0f} MB"
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        steps = {
            "show the leaderboard": lambda: (
                page.goto(file.as_uri(), wait_until="commit"),
                page.wait_for_selector("#leaderboard td"),
            ),
            "then the first report": lambda: page.wait_for_selector(".track i"),
            "plot all reports": lambda: page.select_option("#split", "all"),
            "change the metric": lambda: page.select_option("#metric", "rouge1"),
            "open another report": lambda: page.locator("#reports button").last.click(),
        }
        for title, step in steps.items():
            parts = step, partial(page.evaluate, _DRAWN)
            yield f"Chromium: {title}", sum(seconds_of(p, time.perf_counter) for p in parts), ""


def main(folder: str) -> None:
    home = Home.find(folder)
    with tempfile.TemporaryDirectory() as scratch:
        rows = [*_queries(home), *_shuffled(home), *_dashboard(home, Path(scratch, "page.html"))]
    print(table(("what", "seconds", ""), [(what, round(s, 2), more) for what, s, more in rows]))


if __name__ == "__main__":
    main(*sys.argv[1:])
