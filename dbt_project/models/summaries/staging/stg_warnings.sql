select
    report_id,
    kind,
    text,
    page
from {{ source('record', 'warnings') }}
