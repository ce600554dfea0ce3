"""The whole pipeline on FNS, from nothing: `python -m benchmarks.pipeline FNS_FOLDER NEW_HOME`."""

import argparse
from pathlib import Path

from benchmarks.commands import measure
from benchmarks.peers import minilm_seconds
from orchestration.fns import link_fns
from pragsum.rendering.terminal import table
from pragsum.sample_corpus import SAMPLE_REPORTS
from resources.home import Home
from resources.queries import query_warehouse

_QUALITY = (
    """
    pivot (from leaderboard where metric like 'fns%') on metric using first(value)
    group by language, method, reports, failed order by reports desc, fns_rouge2 desc
    """,
    """
    select count(*) as test_reports, avg(precision_at_k) as precision_at_10,
        avg(reciprocal_rank) as mrr, avg(ndcg) as ndcg
    from retrieval_scores where split = 'test'
    """,
)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("fns", type=Path, help="the folder with training/ and validation/")
    parser.add_argument("home", type=Path, help="a folder that does not exist yet")
    arguments = parser.parse_args()
    if arguments.home.exists():
        parser.error(f"{arguments.home} exists, and a cold run needs a new home")
    home = Home.find(arguments.home)
    link_fns(arguments.fns, home)

    run = ("run", "--home", home.root)
    cold = measure(*run, sample_every=2, home=home.root)
    assets = query_warehouse(home, "select asset, seconds, epoch(finished_at) from rebuilds").rows
    costs = [(name, seconds, cold.peak_mb(end - seconds, end)) for name, seconds, end in assets]
    print(table(("asset", "seconds", "peak MB"), costs), end="\n\n")
    for answer in (query_warehouse(home, query) for query in _QUALITY):
        print(table(answer.columns, answer.rows), end="\n\n")

    idle = measure(*run)
    (home.root / "inbox" / "new.txt").write_bytes(min(SAMPLE_REPORTS.glob("*.txt")).read_bytes())
    one_more = measure(*run)
    peer = minilm_seconds(sorted(arguments.fns.glob("*/annual_reports/*.txt")))
    runs = {"cold run": cold, "nothing new": idle, "one new report": one_more}
    rows = [(name, done.seconds, f"1/{peer / done.seconds:,.0f}") for name, done in runs.items()]
    print(table(("", "seconds", "of MiniLM's time"), [("all-MiniLM-L6-v2", peer, "1"), *rows]))
    print(f"\nPeak memory of the cold run, Postgres included: {cold.peak_mb():,.0f} MB")


if __name__ == "__main__":
    main()
