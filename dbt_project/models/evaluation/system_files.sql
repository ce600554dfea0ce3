select
    path,
    method,
    report_id,
    problem
from {{ ref('stg_system_files') }}
order by path
