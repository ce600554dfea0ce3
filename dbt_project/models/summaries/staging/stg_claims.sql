select
    summary_id,
    position,
    text,
    outcome,
    fault,
    page,
    support
from {{ source('record', 'claims') }}
