select
    task,
    subject,
    error,
    run_id
from {{ ref('stg_failures') }}
order by task, subject
