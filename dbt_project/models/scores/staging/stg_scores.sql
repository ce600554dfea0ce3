select
    summary_id,
    metric,
    value
from {{ source('record', 'scores') }}
