"""Dagster's daemon, whose sensors can be woken, and which logs no tick that fails on purpose."""

import logging
import threading
import time
from typing import Any

from resources.dagster_internals.storage import pool_connections

# Files that are copied together then share a tick, and a flood of them wakes one tick a second.
_GATHERING_SECONDS = 0.2
_SECONDS_APART = 1.0
_DAEMON_THREADS = 16


class TickError(Exception):
    """A fault of the home, such as a bad setting. It fails each tick until it is mended."""


def run_daemon(wake: threading.Event) -> None:
    """Takes the arguments of `dagster-daemon`. Setting `wake` has every sensor tick at once."""
    from dagster._daemon.cli import main

    for daemon in ("SensorDaemon", "SchedulerDaemon"):
        logging.getLogger(f"dagster.daemon.{daemon}").addFilter(_is_news)
    tick_when_woken(wake)
    _pool_connections()
    main()


def _pool_connections() -> None:
    """Connecting anew for each query would take most of a tick's time, and of a launch's."""
    from dagster._daemon import cli

    commands: Any = cli
    run = commands._daemon_run_command

    def pooled(instance: Any, *more: Any, **named: Any) -> Any:
        pool_connections(instance, spare=_DAEMON_THREADS)
        return run(instance, *more, **named)

    commands._daemon_run_command = pooled


def _is_news(record: logging.LogRecord) -> bool:
    raised = record.exc_info[1] if record.exc_info else ""
    return TickError.__name__ not in f"{record.getMessage()} {raised}"


def tick_when_woken(wake: threading.Event) -> None:
    """Left to itself, the daemon pauses for five seconds between its rounds of the sensors."""
    from dagster._daemon import daemon, sensor

    pause = _Pause(wake)
    daemons: Any = daemon
    sensors: Any = sensor
    loop = daemons.execute_sensor_iteration_loop

    def with_our_pause(workspace: Any, logger: Any, shutdown: threading.Event, **more: Any) -> Any:
        threading.Thread(target=pause.end_on, args=[shutdown], daemon=True).start()
        return loop(workspace, logger, pause, **more)

    def is_too_soon(state: Any, remote_sensor: Any) -> bool:
        """Dagster's own would pass over a round that comes a moment early, and so tick late."""
        if pause.was_cut_short or (elapsed := sensors.get_elapsed(state)) is None:
            return False
        return bool(
            elapsed + sensors.MIN_INTERVAL_LOOP_TIME / 2 < remote_sensor.min_interval_seconds
        )

    daemons.execute_sensor_iteration_loop = with_our_pause
    sensors.is_under_min_interval = is_too_soon


class _Pause:
    """Stands in for the event of the daemon's shutdown, on which the loop waits between rounds."""

    def __init__(self, wake: threading.Event) -> None:
        self._wake = wake
        self._woken_at = 0.0
        self.was_cut_short = False

    def wait(self, seconds: float) -> None:
        self.was_cut_short = self._wake.wait(seconds)
        if self.was_cut_short:
            time.sleep(max(_GATHERING_SECONDS, self._woken_at + _SECONDS_APART - time.monotonic()))
            self._wake.clear()
            self._woken_at = time.monotonic()

    def end_on(self, shutdown: threading.Event) -> None:
        shutdown.wait()
        self._wake.set()
