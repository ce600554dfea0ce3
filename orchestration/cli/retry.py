"""`pragsum retry`."""

from argparse import ArgumentParser, Namespace

from orchestration.cli.arguments import add_home
from orchestration.cli.output import say
from orchestration.cli.updating import bring_up_to_date
from resources.home.alerts import alerting
from resources.home.setup import existing_home
from resources.intake.report_lookup import reports_named
from resources.planning.pipeline import open_pipeline
from resources.store import failures


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("ids", nargs="*", metavar="ID", help="only these reports (default: all)")
    add_home(parser)


def execute(arguments: Namespace) -> int:
    home = existing_home(arguments.home)
    with open_pipeline(home) as pipeline:
        database = pipeline.database
        named = [each for name in arguments.ids for each in reports_named(database, name)]
        due = failures.try_again(database, named or None)
        database.commit()
        say(f"Failures to try again: {due:,}.")
        with alerting(home):
            return bring_up_to_date(pipeline)
