"""Keeps a home served for as long as it is asked to, whatever dies or is edited meanwhile."""

import signal
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field
from datetime import timedelta

import dagster as dg

from orchestration.instance import open_instance
from orchestration.serving.services import Listener, Services, stop
from pragsum.errors import PragsumError
from pragsum.settings import Settings, load_settings
from resources.dagster_internals.runs import last_sensor_heartbeat
from resources.dagster_internals.storage import StorageError
from resources.home.alerts import alert
from resources.home.layout import Home
from resources.home.settings import checked_settings
from resources.instance.cluster import is_cluster
from resources.instance.daemon import SILENCE_LIMIT_SECONDS
from resources.instance.runs import runs_in_flight
from resources.postgres.database import Database, hold_server, named_server, open_database
from resources.store import runs

_RESTART_CHECK_SECONDS = 0.25
_HEALTH_CHECK_SECONDS = 10
# The code server is restarted daily, so that memory leaked by the sensor's ticks can't pile up.
_LONGEST_LIFE_SECONDS = 24 * 3600


def serve(home: Home, listener: Listener, heartbeat: Callable[[], None]) -> None:
    """Returns when the settings name another Postgres, for which all must start anew."""
    settings = load_settings(home.root)
    with hold_server(home, settings), ExitStack() as stack:
        with open_database(home, settings) as database:
            instance = stack.enter_context(open_instance(home, database))
        services = Services.of(home, listener)
        supervisor = _Supervisor(home, settings, instance, services, heartbeat)
        try:
            supervisor.watch()
        except KeyboardInterrupt:
            signal.signal(signal.SIGINT, signal.SIG_IGN)
            raise
        finally:
            # All stop before Postgres does, and the code server last, as the others need it.
            stop(services.daemon, services.web)
            with _killed_run_marked_stopped(home, settings):
                stop(services.code)


@contextmanager
def _killed_run_marked_stopped(home: Home, settings: Settings) -> Iterator[None]:
    """Records a run that is killed in this block as stopped on purpose, and not as died."""
    died = None
    with suppress(PragsumError, OSError), open_database(home, settings) as database:
        last = runs.last_run(database)
        died = last.run_id if last and last.outcome == "died" else None
    yield
    with suppress(PragsumError, OSError), open_database(home, settings) as database:
        runs.mark_stopped(database, died)
        database.commit()


@dataclass
class _Supervisor:
    home: Home
    # Those that the definitions were loaded with.
    settings: Settings
    instance: dg.DagsterInstance
    services: Services
    heartbeat: Callable[[], None]
    faults: dict[str, str] = field(default_factory=dict)
    must_restart: bool = False

    def watch(self) -> None:
        while not self.must_restart:
            self._check_health()
            for _ in range(int(_HEALTH_CHECK_SECONDS / _RESTART_CHECK_SECONDS)):
                self.services.keep_up()
                time.sleep(_RESTART_CHECK_SECONDS)

    def _check_health(self) -> None:
        faults = {}
        try:
            wanted = checked_settings(self.home)
            is_cluster(wanted)
        except (PragsumError, OSError) as error:
            wanted, faults["the settings"] = self.settings, str(error)
        try:
            # Opening it starts the home's own Postgres again, if that was killed.
            with open_database(self.home, self.settings, vectors=False) as database:
                self._check_runs(database, wanted)
                faults |= self._check_services()
        except (PragsumError, OSError, StorageError) as error:
            faults["the record"] = str(error)
            self.must_restart |= named_server(wanted) != named_server(self.settings)
        for subject in faults.keys() - self.faults.keys():
            print(f"pragsum: {faults[subject]}", file=sys.stderr)
        self.faults = faults
        alert(self.home, wanted.alerts, {"serve": faults})

    def _check_runs(self, database: Database, wanted: Settings) -> None:
        if (last := runs.last_run(database)) and last.outcome == "died":
            alert(self.home, wanted.alerts, {"run": {runs.SUBJECT: runs.DIED}})
        is_busy = runs_in_flight(self.instance, database)
        is_old = self.services.code.is_up and self.services.code.age > _LONGEST_LIFE_SECONDS
        if (wanted != self.settings or is_old) and not is_busy:
            self._reload(database, wanted)
        if not self.services.code.is_up:
            # The runs that it was about to start never will, so they get less time.
            runs_in_flight(self.instance, database, timedelta(seconds=_HEALTH_CHECK_SECONDS))

    def _reload(self, database: Database, wanted: Settings) -> None:
        stop(self.services.daemon)
        # It may have launched a run in its last moment.
        if runs_in_flight(self.instance, database):
            return
        stop(self.services.code)
        if wanted != self.settings:
            print("The settings have changed. Loading them.", file=sys.stderr)
        self.must_restart = named_server(wanted) != named_server(self.settings)
        self.settings = wanted

    def _check_services(self) -> dict[str, str]:
        daemon = self.services.daemon
        silence = time.time() - (last_sensor_heartbeat(self.instance) or 0)
        if silence < SILENCE_LIMIT_SECONDS and daemon.is_up and self.services.code.is_ready:
            self.heartbeat()
        elif daemon.is_up and min(silence, daemon.age) > SILENCE_LIMIT_SECONDS:
            assert daemon.process
            daemon.process.kill()
        return {
            service.title: f"{service.title} keeps dying. The log of `pragsum serve` says why."
            for service in (self.services.code, daemon, self.services.web)
            if service.backoff > SILENCE_LIMIT_SECONDS / 10 and service.age < 2 * service.backoff
        }
