select * exclude (summary_id, replaced_at)
from {{ ref('stg_summaries') }}
where replaced_at is null
order by report_id, preset, method
