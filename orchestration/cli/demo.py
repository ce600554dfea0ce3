"""`pragsum demo`."""

import os
import shlex
import shutil
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from orchestration.cli.arguments import add_home
from orchestration.cli.run import run
from pragsum.api import summarize
from pragsum.documents.listing import list_folder
from pragsum.errors import UsageError
from pragsum.rendering.terminal import table, to_terminal
from pragsum.sample_corpus import SAMPLE_REFERENCES, SAMPLE_REPORTS
from pragsum.settings import SETTINGS_FILE, settings_template
from resources.home import Home
from resources.home_setup import prepare_home
from resources.postgres_faults import URL_VARIABLE
from resources.queries import query_warehouse
from resources.store.demo import EXAMPLE, LEADERBOARD

_SHORTER = """\
[summaries]
# The sample reports are short: at 1,000 words, every method would take most of each.
words = 400
"""
_NEXT = """\
What to try next:

  {pragsum} summarize YOUR_REPORT.pdf
  {pragsum} serve --home {home}
  {pragsum} sql --home {home} "select report_id, company, fiscal_year from reports"
  {pragsum} run --reports YOUR_FOLDER"""


def add_arguments(parser: ArgumentParser) -> None:
    add_home(parser, "the demo's home (default: ./pragsum-demo)")


def execute(arguments: Namespace) -> int:
    os.environ.pop(URL_VARIABLE, None)
    shown = arguments.home or Path("pragsum-demo")
    home = Home.find(shown)
    _fill(home)
    if status := run(home):
        return status
    [(example,)] = query_warehouse(home, EXAMPLE).rows
    summary = summarize(SAMPLE_REPORTS / example, home=home.root)
    leaderboard = query_warehouse(home, LEADERBOARD)
    print("\nOne of the summaries. The sample reports are fiction.\n")
    print(to_terminal(summary, Path(example).name))
    print("The leaderboard, on the test reports:\n")
    print(table(leaderboard.columns, leaderboard.rows), end="\n\n")
    print(_NEXT.format(pragsum=shlex.quote(_command_name()), home=shlex.quote(str(shown))))
    return 0


def _fill(home: Home) -> None:
    marker = home.root / ".demo"
    if not marker.exists() and any(home.root.glob("*")):
        raise UsageError(f"{home.root} is in use. Name a new folder for the demo with --home.")
    home.root.mkdir(parents=True, exist_ok=True)
    marker.touch()
    if not (settings := home.root / SETTINGS_FILE).exists():
        settings.write_text(settings_template().replace("[summaries]\n", _SHORTER), "utf-8")
    prepare_home(home)
    for source, name in ((SAMPLE_REPORTS, "inbox"), (SAMPLE_REFERENCES, "references")):
        for path in list_folder(source).readable:
            if not (target := home.root / name / path).exists():
                target.parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(source / path, target)


def _command_name() -> str:
    found = shutil.which("pragsum")
    return "pragsum" if found and Path(found).samefile(sys.argv[0]) else sys.argv[0]
