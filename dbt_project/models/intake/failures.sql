select
    case folder when 'reports' then 'reports' else 'reference_summaries' end as task,
    path as subject,
    error,
    run_id
from {{ ref('stg_files') }}
where error is not null and not missing

union all

select task, report_id, error, run_id from {{ ref('stg_task_failures') }}
