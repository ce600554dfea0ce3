"""`pragsum retrain`."""

from argparse import ArgumentParser, Namespace

from assets.graph import planner_for
from orchestration.cli.arguments import add_home
from orchestration.cli.updating import bring_up_to_date
from pragsum.errors import UsageError
from resources.home.alerts import alerting
from resources.home.setup import existing_home
from resources.learning.retraining import TRAINING_IS_OFF, UNCHANGED, why_not_retrain
from resources.planning.pipeline import open_pipeline
from resources.store import models


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--force",
        action="store_true",
        help="train even if no reference has changed, or the resulting model was rolled back",
    )
    add_home(parser)


def execute(arguments: Namespace) -> int:
    home = existing_home(arguments.home)
    with alerting(home), open_pipeline(home) as pipeline:
        database = pipeline.database
        if not pipeline.settings.training.enabled:
            raise UsageError(TRAINING_IS_OFF)
        if not arguments.force and (reason := why_not_retrain(planner_for(pipeline))):
            print(f"Nothing to train. {reason}")
            return 0
        earlier = len(models.decisions(database))
        models.ask_for_training(database, force=arguments.force)
        database.commit()
        status = bring_up_to_date(pipeline)
        decided = models.decisions(database)[earlier:]
    for row in decided:
        print(f"{row.model_id or row.asset}: {row.reason}")
    if not decided and not status:
        print(f"Nothing to train. {UNCHANGED}")
    return status
