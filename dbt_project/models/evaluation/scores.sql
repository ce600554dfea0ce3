select
    summaries.report_id,
    summaries.preset,
    summaries.method,
    reports.split,
    scores.metric,
    scores.value,
    scores.reason,
    scores.note
from {{ ref('stg_scores') }} as scores
inner join {{ ref('stg_summaries') }} as summaries using (summary_id)
inner join {{ ref('reports') }} as reports using (report_id)
order by summaries.report_id, summaries.preset, summaries.method, scores.metric
