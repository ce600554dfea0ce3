select
    summary_id,
    position,
    page,
    section,
    text
from {{ source('record', 'passages') }}
