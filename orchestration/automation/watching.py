"""What launches runs under `pragsum serve`: a sensor, or a schedule where the settings name one."""

import json
import time
from collections.abc import Callable
from dataclasses import asdict

import dagster as dg

from assets.graph import GRAPH
from orchestration.adapter.keys import selection
from orchestration.automation.refresh_job import refresh
from orchestration.automation.settings import settings_or_defaults
from pragsum.errors import PragsumError
from pragsum.rendering.printable import printable
from pragsum.settings.intake import Watch
from resources.dagster_internals.daemon import TickError
from resources.home.alerts import alert, alerting
from resources.home.settings import checked_settings
from resources.home.setup import existing_home
from resources.instance.runs import runs_in_flight
from resources.intake.settling import WHOLE_PDF_SECONDS
from resources.intake.survey import unreachable
from resources.planning.planner import Plan, Planner
from resources.planning.watching import SensorCursor, decide, pending_work, seconds_until_quiet
from resources.postgres.database import Database, open_database
from resources.store import locks
from resources.store.runs import LAUNCHED_BY

Outcome = dg.RunRequest | dg.SkipReason

_AT_WORK = "A run is at work. What lands meanwhile goes into the next."
_UNPLANNED = "pragsum/unplanned"


def build_trigger(watch: Watch) -> dg.SensorDefinition | dg.ScheduleDefinition:
    if watch.cron:
        return dg.ScheduleDefinition(
            name="refresh_on_schedule",
            description="Brings the home up to date at the times that `watch.cron` gives.",
            job=refresh,
            cron_schedule=watch.cron,
            execution_timezone=watch.timezone,
            execution_fn=_on_schedule,
            default_status=dg.DefaultScheduleStatus.RUNNING,
        )
    return dg.SensorDefinition(
        name="watch_folders",
        description="Launches a run when files land, change or go, or work is left undone.",
        job=refresh,
        evaluation_fn=_on_tick,
        minimum_interval_seconds=watch.seconds,
        default_status=dg.DefaultSensorStatus.RUNNING,
    )


def _on_tick(context: dg.SensorEvaluationContext) -> Outcome:
    def why_not(planner: Planner, plan: Plan) -> str | None:
        before = SensorCursor(**json.loads(context.cursor or "{}"))
        cursor, reason = decide(pending_work(planner, plan), before, time.time())
        context.update_cursor(json.dumps(asdict(cursor)))
        return reason

    return _evaluate(context, "sensor", why_not, if_busy=lambda _: dg.SkipReason(_AT_WORK))


def _on_schedule(context: dg.ScheduleEvaluationContext) -> Outcome:
    def why_not(_: Planner, plan: Plan) -> str | None:
        return None if plan.assets else "Nothing has changed."

    def wait_in_line(database: Database) -> Outcome:
        """Queues a run of all assets, as no plan can be made while another run is at work.

        Only one is queued at a time. Otherwise such runs could follow one another for ever.
        """
        if any(_UNPLANNED in run.tags for run in runs_in_flight(context.instance, database)):
            return dg.SkipReason("A scheduled run is waiting for its turn already, or has it now.")
        return dg.RunRequest(tags={LAUNCHED_BY: "schedule", _UNPLANNED: "true"})

    return _evaluate(context, "schedule", why_not, if_busy=wait_in_line)


def _evaluate(
    context: dg.SensorEvaluationContext | dg.ScheduleEvaluationContext,
    launcher: str,
    why_not: Callable[[Planner, Plan], str | None],
    if_busy: Callable[[Database], Outcome],
) -> Outcome:
    """The tick fails where `pragsum status` would, and no run is there to show it."""
    cursor = getattr(context, "cursor", None)
    try:
        home = existing_home(None)
        settings = checked_settings(home)
        with alerting(home), open_database(home, settings, vectors=False) as database:
            if locks.is_held(database, locks.HOME) or runs_in_flight(context.instance, database):
                return if_busy(database)
            planner = Planner(home, settings, database, GRAPH)
            plan = planner.plan()
            if launcher == "sensor" and seconds_until_quiet(plan, settings.watch):
                database.commit()
                # In short steps, as a PDF that is being copied may be whole any moment.
                while wait := seconds_until_quiet(plan, settings.watch):
                    time.sleep(min(wait, WHOLE_PDF_SECONDS))
                if locks.is_held(database, locks.HOME):
                    return if_busy(database)
                plan = planner.plan()
            alert(home, settings.alerts, {"folder": (closed := unreachable(plan.surveys))})
            reason = why_not(planner, plan)
    except (PragsumError, OSError) as error:
        raise TickError(printable(str(error))) from None
    if reason:
        faults = [f"{folder}: {cause}." for folder, cause in closed.items()]
        message = printable(" ".join([*faults, reason]))
        # A failed tick loses its cursor, so one that has something to remember only skips.
        if closed and getattr(context, "cursor", None) == cursor:
            raise TickError(message)
        return dg.SkipReason(message)
    assert context.repository_def is not None
    keys = selection(context.repository_def.get_job(refresh.name), plan.assets)
    # It has no run_key, as Dagster never launches one twice, even after a failure.
    return dg.RunRequest(asset_selection=keys, tags={LAUNCHED_BY: launcher})


trigger = build_trigger(settings_or_defaults().watch)
