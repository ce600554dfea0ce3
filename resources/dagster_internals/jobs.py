"""What a job is made of."""

import dagster as dg


def asset_keys(job: dg.JobDefinition) -> set[dg.AssetKey]:
    """The assets that it materializes: in a run, those selected. A job of ops has none."""
    return set(job.asset_layer.executable_asset_keys)
