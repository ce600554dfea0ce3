"""The process of Dagster's daemon. Its sensor looks at once when a report lands."""

import threading

from orchestration.automation.settings import settings_or_defaults
from resources.dagster_internals.daemon import run_daemon
from resources.home.arrivals import on_arrival
from resources.home.folders import folder_at
from resources.home.layout import Home

if __name__ == "__main__":
    home, wake = Home.find(), threading.Event()
    with on_arrival(home, folder_at(home, settings_or_defaults().folders.reports), wake.set):
        run_daemon(wake)
