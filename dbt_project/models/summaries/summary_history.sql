select * exclude (summary_id)
from {{ ref('stg_summaries') }}
order by report_id, preset, method, published_at
