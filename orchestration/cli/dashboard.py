"""`pragsum dashboard`."""

import sys
import time
from argparse import ArgumentParser, Namespace
from pathlib import Path

from tqdm import tqdm

from orchestration.cli.arguments import add_home
from orchestration.cli.messages import say
from pragsum.analysis.dashboard import render
from pragsum.analysis.dashboard.pages import pack_page
from pragsum.errors import PragsumError, UsageError
from pragsum.paths import expand_user
from pragsum.settings import Settings, load_settings
from pragsum.workers import map_isolated
from resources.atomic import replacing
from resources.database import Database, open_database
from resources.folders import LocalFolder, folder_at
from resources.home import Home
from resources.queries import open_warehouse
from resources.store import dashboard as store

_FILE_NAME = "dashboard.html"


def add_arguments(parser: ArgumentParser) -> None:
    add_home(parser)
    parser.add_argument(
        "--output", "-o", metavar="FILE", help=f"where to write (default: {_FILE_NAME} in the home)"
    )


def execute(arguments: Namespace) -> int:
    home = Home.find(arguments.home)
    with open_warehouse(home) as reader:
        if not reader.has("leaderboard_status"):
            raise UsageError("This home's tables are of an earlier release. First: pragsum run")
        results = store.results(reader) | {"home": home.root.name, "written": 1000 * time.time()}
    settings = load_settings(home.root)
    target = _target(arguments.output, home, settings)
    report_ids = [row[0] for row in results["tables"]["reports"]["rows"]]
    with open_database(home, settings) as database:
        failed = _update_pages(database)
        with replacing(target) as draft, draft.open("w", encoding="utf-8") as file:
            file.writelines(render(results, store.pages(database, report_ids)))
    if results["empty_because"]:
        print(results["empty_because"], file=sys.stderr)
    print(target)
    return int(failed)


def _target(given: str | None, home: Home, settings: Settings) -> Path:
    target = expand_user(given or home.root).resolve()
    if target.is_dir():
        target /= _FILE_NAME
    if target.suffix.lower() not in (".html", ".htm"):
        raise UsageError(f"--output should be a folder, or end in .html, and {given} does not.")
    for name, place in settings.folders:
        folder = folder_at(home, place)
        is_within = isinstance(folder, LocalFolder) and target.is_relative_to(folder.path)
        # A home may lie in its own reports folder, and is not read.
        if is_within and target.parent != home.root:
            raise UsageError(
                f"{target} is in the {name} folder, where a run would take it for one of your "
                "files. Name another place with --output."
            )
    return target


def _update_pages(database: Database) -> bool:
    """Says whether any failed."""
    stale, failed = store.stale_pages(database), False
    made = map_isolated(pack_page, (store.texts(database, report_id) for report_id in stale))
    progress = tqdm(stale, "placing sentences", disable=None if stale else True, leave=False)
    for report_id, (_, page) in zip(progress, made, strict=True):
        if isinstance(page, PragsumError):
            say(f"Failed: {report_id}: {page}")
            failed = True
        else:
            store.save_page(database, report_id, stale[report_id], page)
            database.commit()
    return failed
