select
    report_id,
    preset,
    method,
    is_default,
    text,
    words,
    run_id,
    published_at,
    replaced_at
from {{ ref('stg_summaries') }}
order by report_id, preset, method, published_at
