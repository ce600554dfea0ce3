"""`pragsum status`."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from dataclasses import asdict

from assets.graph import GRAPH
from orchestration.cli.arguments import add_home, add_json
from orchestration.cli.output import MOST_NAMED
from pragsum.rendering.facts import as_json, as_lines, local_time
from resources.home.setup import existing_home, prepare_home
from resources.operations.status import Status, acknowledge, home_status
from resources.planning.planner import Planner
from resources.postgres.database import open_database


def add_arguments(parser: ArgumentParser) -> None:
    add_home(parser)
    add_json(parser)
    parser.add_argument(
        "--acknowledge",
        action="store_true",
        help="mark the current failures as seen, so that only new ones make this command exit 1",
    )


def execute(arguments: Namespace) -> int:
    home = existing_home(arguments.home)
    with open_database(home, settings := prepare_home(home), vectors=False) as database:
        planner = Planner(home, settings, database, GRAPH)
        if arguments.acknowledge:
            acknowledge(planner)
        status = home_status(planner)
    if arguments.json:
        print(as_json({"ok": not status.problems, **asdict(status)}))
    else:
        print(as_lines(_describe(status)))
    return int(bool(status.problems))


def _describe(status: Status) -> Iterator[tuple[str, list[str]]]:
    counts, pending, run = status.counts, status.pending, status.last_run
    kinds = [f"{counts[key]:,} {key}" for key in ("ok", "failed", "missing", "aliases", "removed")]
    yield "Home", [status.home]
    yield "Reports", [f"{counts['reports']:,} ({', '.join(kinds)})"]
    if counts["unsupported"]:
        yield "Unsupported", [f"{counts['unsupported']:,} of the reports folder's files"]
    yield "References", [f"{counts['references']:,}"]
    yield "Summaries", [f"{counts['summaries']:,}"]
    waiting = [
        f"{key.replace('_', ' ')}: {pending[key]:,}"
        for key in ("files_to_read", "files_being_written", "reports_to_summarize")
        if pending[key]
    ]
    waiting += [f"assets: {', '.join(pending['assets'])}"] if pending["assets"] else []
    yield "Pending", ["a run is at work"] * pending["run_at_work"] + waiting
    yield (
        "Models",
        [
            f"{model['model_id']}, since {local_time(model['since'])}; "
            f"learned from {model['training_reports']:,} of the home's reports"
            for model in status.models
        ],
    )
    if run:
        began = f"started {local_time(run['started_at'])} by {run['launched_by']}"
        yield "Last run", [f"{run['run_id'][:8]} {run['outcome']}, {began}"]
    yield "Daemon", [status.daemon]
    failed = [
        f"{each['subject']}: {each['error']}{' (acknowledged)' * each['acknowledged']}"
        for each in status.failures
    ]
    more = len(failed) - MOST_NAMED
    yield "Failures", failed[:MOST_NAMED] + [f"and {more:,} more: --json has all"] * (more > 0)
    yield "Attention", status.problems
