"""What starts runs, and how to end those whose process is gone."""

from collections.abc import Mapping
from functools import partial

import dagster as dg
from dagster._core.remote_origin import (
    RegisteredCodeLocationOrigin,
    RemoteJobOrigin,
    RemoteRepositoryOrigin,
)

# The name under which the UI knows our definitions.
LOCATION = "pragsum"


def list_runs_under(instance: dg.DagsterInstance, job: str) -> None:
    """Gives this process's runs an origin, without which no overview or job's page has them."""
    repository = RemoteRepositoryOrigin(RegisteredCodeLocationOrigin(LOCATION), "__repository__")
    origin = RemoteJobOrigin(repository, job)
    instance.create_run_for_job = partial(  # type: ignore[method-assign]
        instance.create_run_for_job, remote_job_origin=origin
    )


def trigger_of(tags: Mapping[str, str]) -> str | None:
    """The sensor or schedule that launched a run, as in "sensor watch_folders"."""
    for kind in ("sensor", "schedule"):
        if name := tags.get(f"dagster/{kind}_name"):
            return f"{kind} {name}"
    return None


def last_sensor_heartbeat(instance: dg.DagsterInstance) -> float | None:
    """When the daemon that evaluates sensors last gave a sign of life, as a Unix time."""
    heartbeat = instance.get_daemon_heartbeats().get("SENSOR")
    return heartbeat.timestamp if heartbeat else None


def mark_failed(instance: dg.DagsterInstance, run: dg.DagsterRun, message: str) -> None:
    instance.report_run_failed(run, message)


def mark_canceled(instance: dg.DagsterInstance, run: dg.DagsterRun, message: str) -> None:
    instance.report_run_canceled(run, message)
