select
    summary_id,
    metric,
    value,
    reason,
    note
from {{ source('record', 'scores') }}
