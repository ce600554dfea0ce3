select
    task,
    report_id,
    error,
    run_id
from {{ source('record', 'task_failures') }}
