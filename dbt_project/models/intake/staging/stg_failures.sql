select
    task,
    subject,
    error,
    run_id
from {{ source('record', 'standing_failures') }}
