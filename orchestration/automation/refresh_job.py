"""The job that brings assets up to date."""

import dagster as dg

from resources.store.runs import REFRESH

# Each asset prints one line of its own, and the UI has the run's whole log.
QUIET = {"loggers": {"console": {"config": {"log_level": "CRITICAL"}}}}

refresh = dg.define_asset_job(
    REFRESH,
    description="Brings the selected assets up to date. `pragsum run` launches this.",
    config=QUIET,
)
