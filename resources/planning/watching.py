"""When the sensor launches a run: at once for changes, and with back-off for unfinished work."""

from dataclasses import dataclass, replace

from pragsum.settings.intake import Watch
from resources.intake.settling import is_settled, seconds_to_settle
from resources.intake.survey import TRANSIENT_FAULT
from resources.planning.planner import Plan, Planner
from resources.support.hashing import hash_value

FIRST_WAIT_SECONDS = 30
LONGEST_WAIT_SECONDS = 4 * 3600
# While more files keep arriving, those that are ready wait this long, to share one run with them.
GATHERING_SECONDS = 10


@dataclass(frozen=True)
class PendingWork:
    """What a run would do now."""

    # A hash of the work. Empty where there is none.
    signature: str = ""
    # Files that came, changed or went, as opposed to those that are only tried again.
    changed_files: int = 0
    # Files that are still changing.
    arriving: int = 0
    settings: str = ""


@dataclass(frozen=True)
class SensorCursor:
    """What a sensor keeps between its ticks."""

    # The signature of the last run's work, or of what that run left undone.
    signature: str = ""
    settings: str = ""
    retries: int = 0
    # None until the last run is seen to have left work.
    retry_at: float | None = None
    gathering_since: float | None = None


def seconds_until_quiet(plan: Plan, watch: Watch) -> float:
    """How long to wait for the files that just landed: no time, if the next tick comes sooner."""
    surveys = plan.surveys.values()
    left = max(seconds_to_settle(each, each.to_read, watch.quiet_seconds) for each in surveys)
    return left if left < min(watch.seconds, GATHERING_SECONDS) else 0.0


def pending_work(planner: Planner, plan: Plan) -> PendingWork:
    quiet = planner.settings.watch.quiet_seconds
    files, retried, arriving = [], 0, 0
    overrides = plan.surveys["reports"].overrides
    for survey in filter(None, (*plan.surveys.values(), overrides)):
        ready = [file for file in survey.to_read if is_settled(survey, file, quiet)]
        arriving += len(survey.to_read) - len(ready) + len(survey.waiting)
        retried += sum(file.reason == TRANSIENT_FAULT for file in ready)
        files += [(survey.folder, file.path, file.fingerprint) for file in ready]
        files += [(survey.folder, path, "vanished") for path in survey.vanished]
        files += [(survey.folder, path, "returned") for path in survey.returned]
    results = [
        (task.name, stale.report_id)
        for asset in plan.assets
        for task in planner.tasks(asset)
        for stale in planner.stale(task)
    ]
    settings = hash_value(planner.settings.model_dump(mode="json"))
    signature = hash_value([files, results, settings]) if files or results else ""
    return PendingWork(signature, len(files) - retried, arriving, settings)


def decide(work: PendingWork, cursor: SensorCursor, now: float) -> tuple[SensorCursor, str | None]:
    """What to remember, and why not to launch a run; or None, to launch one."""
    waiting = f"Waiting for files that are still being written ({work.arriving:,})."
    if not work.signature:
        return SensorCursor(), waiting if work.arriving else "Nothing has changed."
    is_left_over = not work.changed_files and work.settings == cursor.settings
    if cursor.retry_at is None and (is_left_over or work.signature == cursor.signature):
        wait = min(FIRST_WAIT_SECONDS * 2**cursor.retries, LONGEST_WAIT_SECONDS)
        cursor = SensorCursor(work.signature, work.settings, cursor.retries, now + wait)
    if cursor.retry_at is not None and work.signature == cursor.signature:
        if now >= cursor.retry_at:
            return SensorCursor(work.signature, work.settings, cursor.retries + 1), None
        return cursor, (
            f"The last run left work undone. It is tried again in {cursor.retry_at - now:,.0f} s."
            " `pragsum status` gives the cause, and `pragsum run` tries at once."
        )
    since = now if cursor.gathering_since is None else cursor.gathering_since
    if work.arriving and now - since < GATHERING_SECONDS:
        return replace(cursor, gathering_since=since), waiting
    return SensorCursor(work.signature, work.settings), None
