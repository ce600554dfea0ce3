select
    path,
    report_id,
    error,
    missing
from {{ ref('stg_reference_files') }}
order by path
