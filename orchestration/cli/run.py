"""`pragsum run`."""

from argparse import ArgumentParser, Namespace
from dataclasses import replace

from assets.graph import planner_for
from orchestration.cli.arguments import add_home
from orchestration.cli.updating import update_home
from resources.home.layout import Home
from resources.home.setup import given_folders, with_folders
from resources.planning.pipeline import open_pipeline


def add_arguments(parser: ArgumentParser) -> None:
    add_home(parser)
    for folder, contents in (("reports", "reports"), ("references", "reference summaries")):
        parser.add_argument(
            f"--{folder}",
            metavar="DIR",
            help=f"the folder or URL of the {contents}, which the home remembers for later runs",
        )
    parser.add_argument(
        "--dry-run",
        action="store_true",
        help="only say what a run would do, and what any calls to an LLM would cost",
    )


def execute(arguments: Namespace) -> int:
    home = Home.find(arguments.home)
    folders = {"reports": arguments.reports, "references": arguments.references}
    if not arguments.dry_run:
        return update_home(home, **folders)
    return _dry_run(home, given_folders(**folders))


def _dry_run(home: Home, folders: dict[str, str]) -> int:
    from resources.operations.llm_estimate import estimate_run

    with open_pipeline(home) as opened:
        pipeline = replace(opened, settings=with_folders(home, opened.settings, folders))
        plan = planner_for(pipeline).plan()
        print(f"A run would make: {', '.join(plan.assets)}." if plan.assets else "Nothing to do.")
        print(estimate_run(planner_for(pipeline), plan).describe())
    return 0
