"""The job that brings assets up to date."""

import dagster as dg

refresh = dg.define_asset_job(
    "refresh", description="Brings the selected assets up to date. `pragsum run` launches this."
)
