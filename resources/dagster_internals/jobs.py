"""What a job is made of."""

from collections.abc import Set

import dagster as dg


def asset_keys(job: dg.JobDefinition) -> Set[dg.AssetKey]:
    """The assets that it materializes: in a run, those selected. A job of ops has none."""
    return job.asset_layer.executable_asset_keys
