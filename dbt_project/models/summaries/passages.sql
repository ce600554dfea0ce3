select
    summaries.report_id,
    summaries.preset,
    summaries.method,
    passages.position,
    passages.page,
    passages.section,
    passages.text
from {{ ref('stg_passages') }} as passages
inner join {{ ref('stg_summaries') }} as summaries using (summary_id)
order by summaries.report_id, summaries.preset, summaries.method, passages.position
