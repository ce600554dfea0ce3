"""Keeps a home served for as long as it is asked to, whatever dies or is edited meanwhile."""

import signal
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta

import dagster as dg
from dagster_postgres.utils import DagsterPostgresException

from orchestration.instance import open_instance
from orchestration.serving.services import Services, stop
from pragsum.errors import PragsumError
from pragsum.settings import Settings, load_settings
from resources.home.alerts import alert
from resources.home.layout import Home
from resources.instance.cluster import is_cluster
from resources.instance.daemon import SILENCE_LIMIT_SECONDS
from resources.instance.runs import runs_in_flight
from resources.postgres.database import Database, hold_server, named_server, open_database
from resources.store import runs

_GLANCE_SECONDS = 0.25
_ROUND_SECONDS = 10
# The sensor is called millions of times a year. Whatever that leaks, it leaks for a day.
_LONGEST_LIFE_SECONDS = 24 * 3600


def serve(home: Home, port: int, still_alive: Callable[[], None]) -> None:
    """Returns when the settings name another Postgres, for which all must start anew."""
    settings = load_settings(home.root)
    with hold_server(home, settings):
        with open_database(home, settings) as database:
            instance = open_instance(home, database)
        services = Services.of(home, port)
        supervisor = _Supervisor(home, settings, instance, services, still_alive)
        try:
            supervisor.watch()
        except KeyboardInterrupt:
            signal.signal(signal.SIGINT, signal.SIG_IGN)
            raise
        finally:
            # Before Postgres is let go, and the code last, as the others would miss it.
            stop(services.daemon, services.ui)
            with _excusing_the_run(home, settings):
                stop(services.code)
            instance.dispose()


@contextmanager
def _excusing_the_run(home: Home, settings: Settings) -> Iterator[None]:
    """A run that is too slow to stop is killed, and has still not died by accident."""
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
    still_alive: Callable[[], None]
    faults: dict[str, str] = field(default_factory=dict)
    must_restart: bool = False

    def watch(self) -> None:
        while not self.must_restart:
            self._round()
            for _ in range(int(_ROUND_SECONDS / _GLANCE_SECONDS)):
                self.services.keep_up()
                time.sleep(_GLANCE_SECONDS)

    def _round(self) -> None:
        faults = {}
        try:
            wanted = load_settings(self.home.root)
            is_cluster(wanted)
        except (PragsumError, OSError) as error:
            wanted, faults["the settings"] = self.settings, str(error)
        try:
            # Opening it starts the home's own Postgres again, if that was killed.
            with open_database(self.home, self.settings, vectors=False) as database:
                self._tend_runs(database, wanted)
                faults |= self._tend_daemon()
        except (PragsumError, OSError, DagsterPostgresException) as error:
            faults["the record"] = str(error)
            self.must_restart |= named_server(wanted) != named_server(self.settings)
        for subject in faults.keys() - self.faults.keys():
            print(f"pragsum: {faults[subject]}", file=sys.stderr)
        self.faults = faults
        alert(self.home, wanted.alerts, {"serve": faults})

    def _tend_runs(self, database: Database, wanted: Settings) -> None:
        if (last := runs.last_run(database)) and last.outcome == "died":
            alert(self.home, wanted.alerts, {"run": {runs.SUBJECT: runs.DIED}})
        is_busy = runs_in_flight(self.instance, database)
        is_old = self.services.code.is_up and self.services.code.age > _LONGEST_LIFE_SECONDS
        if (wanted != self.settings or is_old) and not is_busy:
            self._reload(database, wanted)
        if not self.services.code.is_up:
            # Whatever it was about to start is not going to.
            runs_in_flight(self.instance, database, timedelta(seconds=_ROUND_SECONDS))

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

    def _tend_daemon(self) -> dict[str, str]:
        daemon = self.services.daemon
        beat = self.instance.get_daemon_heartbeats().get("SENSOR")
        silence = datetime.now(UTC).timestamp() - beat.timestamp if beat else float("inf")
        if silence < SILENCE_LIMIT_SECONDS and daemon.is_up and self.services.code.is_ready:
            self.still_alive()
        elif daemon.is_up and min(silence, daemon.age) > SILENCE_LIMIT_SECONDS:
            assert daemon.process
            daemon.process.kill()
        return {
            service.title: f"{service.title} keeps dying. The log of `pragsum serve` says why."
            for service in (self.services.code, daemon, self.services.ui)
            if service.rest > SILENCE_LIMIT_SECONDS / 10 and service.age < 2 * service.rest
        }
