"""The timings of the pipeline on FNS, from nothing, and of the commands that read its home."""

import sys
from collections.abc import Iterator
from pathlib import Path

from benchmarks.commands import Measured, measure
from benchmarks.peers import import_seconds, minilm_seconds
from benchmarks.timings import Timing
from orchestration.fns import link_fns
from pragsum.rendering.terminal import table
from pragsum.settings import SETTINGS_FILE
from resources.home.layout import Home
from resources.support.bundled import bundled_path
from resources.warehouse.queries import query_warehouse

_CLI = "command line"
_QUALITY = (
    """
    pivot (from leaderboard where metric like 'fns%') on metric using first(value)
    group by language, method, reports, failed order by reports desc, fns_rouge2 desc
    """,
    """
    select count(*) as test_reports, avg(precision_at_k) as precision_at_10,
        avg(reciprocal_rank) as mrr, avg(ndcg) as ndcg,
        avg(ranker_precision_at_k) as ranker_precision_at_10
    from retrieval_scores where split = 'test'
    """,
)


def pipeline(fns: Path, work: Path) -> Iterator[Timing]:
    reports = sorted(fns.glob("*/annual_reports/*.txt"))
    tenth = _every_tenth(fns, reports, work / "fns-tenth")
    small, large = Home(work / "small-home"), Home(work / "large-home")
    cold_small, cold = _cold_run(tenth, small), _cold_run(fns, large)
    _describe(large, cold)
    name = f"a cold run on {len(reports):,} reports"
    yield Timing(name, "Dagster", cold, "MiniLM", minilm_seconds(reports), 1 / 60)
    yield Timing(name, "Dagster", cold, "a tenth of them", cold_small.seconds, 11)
    one_small, one = (_one_more(home, reports) for home in (small, large))
    yield Timing("a run with one more", "Dagster", one, "that in the tenth", one_small.seconds, 1.5)
    for size, home in (("the tenth", small), ("all", large)):
        yield from _reading_commands(home, size)


def _reading_commands(home: Home, size: str) -> Iterator[Timing]:
    def timed(*arguments: object) -> Measured:
        return measure(*arguments, "--home", home.root, home=home.root, best_of=3)

    torch, duckdb = ((f"import {name}", import_seconds(name)) for name in ("torch", "duckdb"))
    [(report_id,)] = query_warehouse(home, "select max(report_id) from summaries").rows
    yield Timing(f"a run with nothing to do, {size}", _CLI, timed("run"), *torch, 1)
    yield Timing(f"status, {size}", _CLI, timed("status"), *torch, 1)
    yield Timing(f"trace, {size}", _CLI, timed("trace", report_id), *torch)
    yield Timing(f"search, {size}", _CLI, timed("search", "supply chain disruption"), *torch)
    yield Timing(f"dashboard, {size}", _CLI, timed("dashboard"), *torch)
    yield Timing(
        f"sql, the leaderboard, {size}", "SQL", timed("sql", "from leaderboard"), *duckdb, 3
    )
    examples = [timed("sql", path) for path in sorted(bundled_path("sql").glob("examples/*.sql"))]
    slowest = max(examples, key=lambda measured: measured.seconds)
    yield Timing(f"sql, the slowest example, {size}", "SQL", slowest, *duckdb, 3)


def _every_tenth(fns: Path, reports: list[Path], folder: Path) -> Path:
    for report in reports[::10]:
        references = (report.parents[1] / "gold_summaries").glob(f"{report.stem}_*")
        for path in (report, *references):
            (link := folder / path.relative_to(fns)).parent.mkdir(parents=True, exist_ok=True)
            link.symlink_to(path.resolve())
    return folder


def _cold_run(fns: Path, home: Home) -> Measured:
    link_fns(fns, home)
    (home.root / SETTINGS_FILE).write_text("training.enabled = false\n", "utf-8")
    return measure("run", "--home", home.root, home=home.root)


def _one_more(home: Home, reports: list[Path]) -> Measured:
    """The better of two, each a report of middling length with a line added."""
    by_size, runs = sorted(reports, key=lambda path: path.stat().st_size), []
    for report in by_size[len(reports) // 2 :][:2]:
        (home.root / "inbox" / f"new-{report.name}").write_bytes(
            report.read_bytes() + b"\nThe end.\n"
        )
        runs.append(measure("run", "--home", home.root, home=home.root))
    return min(runs, key=lambda measured: measured.seconds)


def _describe(home: Home, cold: Measured) -> None:
    assets = query_warehouse(home, "select asset, seconds, epoch(finished_at) from rebuilds").rows
    costs = [(name, seconds, cold.peak_mb(end - seconds, end)) for name, seconds, end in assets]
    print(table(("asset", "seconds", "peak MB"), costs), end="\n\n", file=sys.stderr)
    for answer in (query_warehouse(home, query) for query in _QUALITY):
        print(table(answer.columns, answer.rows), end="\n\n", file=sys.stderr)
