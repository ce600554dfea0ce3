"""The job that trains where references changed, and its weekly schedule."""

import dagster as dg

from assets.graph import GRAPH
from orchestration.automation.refresh_job import QUIET
from orchestration.automation.settings import settings_or_defaults
from pragsum.errors import PragsumError
from pragsum.rendering.printable import printable
from pragsum.settings import Settings
from resources.dagster_internals.daemon import TickError
from resources.home.layout import Home
from resources.home.setup import prepare_home
from resources.learning.retraining import RETRAIN_TAG, why_not_retrain
from resources.planning.planner import Planner
from resources.postgres.database import open_database
from resources.store.runs import LAUNCHED_BY

retrain = dg.define_asset_job(
    "retrain",
    description="Trains where references changed, promotes what is better, and updates the rest.",
    run_tags={RETRAIN_TAG: "retrain"},
    config=QUIET,
)


@dg.schedule(
    job=retrain,
    description="Retrains if the training or validation references changed since the last time.",
    cron_schedule=settings_or_defaults().training.schedule or Settings().training.schedule,
    execution_timezone="UTC",
    default_status=dg.DefaultScheduleStatus.RUNNING,
)
def weekly_retraining() -> dg.RunRequest | dg.SkipReason:
    home = Home.find()
    try:
        if not (settings := prepare_home(home)).training.schedule:
            return dg.SkipReason("`training.schedule` is empty in the settings.")
        with open_database(home, settings) as database:
            reason = why_not_retrain(Planner(home, settings, database, GRAPH))
    except (PragsumError, OSError) as error:
        raise TickError(printable(str(error))) from None
    if reason:
        return dg.SkipReason(printable(reason))
    return dg.RunRequest(tags={RETRAIN_TAG: "schedule", LAUNCHED_BY: "schedule"})
