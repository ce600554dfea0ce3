"""`pragsum demo`."""

import os
import shlex
import shutil
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from orchestration.cli.arguments import add_home
from orchestration.cli.updating import update_home
from pragsum.api import brief, summarize
from pragsum.briefs.formats import brief_to_terminal
from pragsum.rendering.terminal import table, to_terminal
from resources.home.demo import fill_demo_home
from resources.home.layout import Home
from resources.instance.cluster import REDIS_VARIABLE
from resources.postgres.errors import URL_VARIABLE
from resources.warehouse.demo_queries import EXAMPLE, LEADERBOARD
from resources.warehouse.queries import query_warehouse

_BRIEFED = Path("inbox/pdf/tarnwell_cycles_2024.pdf")
_SUMMARY_WORDS = 100
_NEXT = """\
What to try next:

  {pragsum} serve --home {home}
  {pragsum} brief YOUR_REPORT.pdf
  {pragsum} sql --home {home} "select report_id, company, fiscal_year from reports"
  {pragsum} run --reports YOUR_FOLDER"""


def add_arguments(parser: ArgumentParser) -> None:
    add_home(parser, "the demo's home (default: ./pragsum-demo)")


def execute(arguments: Namespace) -> int:
    for server in (URL_VARIABLE, REDIS_VARIABLE):
        os.environ.pop(server, None)
    shown = arguments.home or Path("pragsum-demo")
    home = Home.find(shown)
    fill_demo_home(home)
    if status := update_home(home):
        return status
    [(example,)] = query_warehouse(home, EXAMPLE).rows
    summary = summarize(home.root / "inbox" / example, words=_SUMMARY_WORDS, home=home.root)
    leaderboard = query_warehouse(home, LEADERBOARD)
    print("\nOne of the briefs. The sample reports are fiction.\n")
    print(brief_to_terminal(brief(home.root / _BRIEFED, home=home.root), _BRIEFED.name))
    print("A short summary of another:\n")
    print(to_terminal(summary, Path(example).name))
    print("The leaderboard, on the test reports:\n")
    print(table(leaderboard.columns, leaderboard.rows), end="\n\n")
    print(_NEXT.format(pragsum=shlex.quote(_command_name()), home=shlex.quote(str(shown))))
    return 0


def _command_name() -> str:
    found = shutil.which("pragsum")
    return "pragsum" if found and Path(found).samefile(sys.argv[0]) else sys.argv[0]
