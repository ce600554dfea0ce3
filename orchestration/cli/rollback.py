"""`pragsum rollback`."""

from argparse import ArgumentParser, Namespace

from orchestration.cli.arguments import add_home
from orchestration.cli.updating import bring_up_to_date
from resources.home.alerts import alerting
from resources.home.setup import existing_home
from resources.learning.retraining import roll_back
from resources.planning.pipeline import open_pipeline
from resources.store.models import TRAINED_ASSETS


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "model",
        nargs="?",
        choices=TRAINED_ASSETS,
        help="roll back only this model (default: all that the last training replaced)",
    )
    add_home(parser)


def execute(arguments: Namespace) -> int:
    home = existing_home(arguments.home)
    with open_pipeline(home) as pipeline:
        for decision in roll_back(pipeline, arguments.model):
            print(decision.reason, flush=True)
        with alerting(home):
            return bring_up_to_date(pipeline)
