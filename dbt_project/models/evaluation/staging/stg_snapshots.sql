select
    snapshot_id,
    taken_at,
    run_id,
    ranker,
    embedder,
    empty_because,
    snapshot_id = max(snapshot_id) over () as is_current
from {{ source('record', 'snapshots') }}
