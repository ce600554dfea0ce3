select
    summary_id,
    report_id,
    preset,
    method,
    is_default,
    text,
    words,
    run_id,
    published_at,
    replaced_at
from {{ source('record', 'summaries') }}
