"""Has the UI call an asset "Unsynced" only while it may have work.

To Dagster, an asset is stale once any input has a new version. But a model is not trained for each
new report, and a mart is not built unless rows that it reads have changed.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import dagster as dg
from dagster._core.definitions.data_version import (
    CachingStaleStatusResolver,
    StaleCause,
    StaleCauseCategory,
)
from dagster._core.definitions.events import AssetKeyPartitionKey


@contextmanager
def synced_by(last_asset: dg.AssetKey) -> Iterator[None]:
    """`last_asset` is made only when no other has work, so no earlier change counts after it."""
    resolver: Any = CachingStaleStatusResolver
    step_prefix = last_asset.path[:-1]
    all_causes = resolver._get_stale_causes_materialized

    def later_causes(self: Any, key: AssetKeyPartitionKey) -> Iterator[StaleCause]:
        def made_at(asset: AssetKeyPartitionKey | None) -> int:
            record = asset and self._get_latest_data_version_record(key=asset)
            return int(record.storage_id) if record else 0

        synced_at = made_at(AssetKeyPartitionKey(last_asset))
        for cause in all_causes(self, key=key):
            # The assets beside the last one are all made in its step.
            is_beside = cause.dependency and cause.dependency.asset_key.has_prefix(step_prefix)
            is_later = made_at(cause.dependency) > synced_at and not is_beside
            if is_later or cause.category == StaleCauseCategory.CODE:
                yield cause

    resolver._get_stale_causes_materialized = later_causes
    try:
        yield
    finally:
        resolver._get_stale_causes_materialized = all_causes
