"""`pragsum dashboard`."""

import time
from argparse import ArgumentParser, Namespace

from orchestration.cli.arguments import add_home
from orchestration.cli.output import say
from pragsum.analysis.dashboard import render
from pragsum.errors import UsageError
from pragsum.settings import load_settings
from resources.home.access import keep_private
from resources.home.layout import Home
from resources.outputs.files import describe_kept
from resources.postgres.database import open_database
from resources.store import dashboard as store
from resources.warehouse import dashboard_queries
from resources.warehouse.dashboard import FILE_NAME, dashboard_file, update_pages, write_dashboard
from resources.warehouse.queries import open_warehouse


def add_arguments(parser: ArgumentParser) -> None:
    add_home(parser)
    parser.add_argument(
        "--output", "-o", metavar="FILE", help=f"where to write (default: {FILE_NAME} in the home)"
    )


def execute(arguments: Namespace) -> int:
    home = Home.find(arguments.home)
    with open_warehouse(home) as reader:
        if not reader.has("leaderboard_status"):
            raise UsageError("This home's tables are of an earlier release. First: pragsum run")
        results = dashboard_queries.results(reader) | {
            "home": home.root.name,
            "written": 1000 * time.time(),
        }
    settings = load_settings(home.root)
    target = dashboard_file(arguments.output, home, settings)
    report_ids = [row[0] for row in results["tables"]["reports"]["rows"]]
    if target.is_relative_to(home.root):
        keep_private(home)
    with open_database(home, settings) as database:
        faults = update_pages(database)
        text = "".join(render(results, store.pages(database, report_ids)))
        if kept := write_dashboard(database, target, text):
            say(describe_kept(target, kept))
    say(*(f"Failed: {report_id}: {fault}" for report_id, fault in faults.items()))
    if results["empty_because"]:
        say(results["empty_because"])
    print(target)
    return int(bool(faults))
