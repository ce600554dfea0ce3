select
    report_id,
    preset,
    method,
    is_default,
    text,
    words,
    run_id,
    published_at
from {{ ref('stg_summaries') }}
where replaced_at is null
order by report_id, preset, method
