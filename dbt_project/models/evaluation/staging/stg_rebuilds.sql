select
    run_id,
    asset,
    finished_at,
    data_version,
    input_versions,
    reason,
    rows_changed,
    seconds
from {{ source('record', 'rebuilds') }}
