select
    summaries.report_id,
    summaries.preset,
    summaries.method,
    claims.position,
    claims.text,
    claims.outcome,
    claims.fault,
    claims.page,
    claims.support
from {{ ref('stg_claims') }} as claims
inner join {{ ref('stg_summaries') }} as summaries using (summary_id)
order by summaries.report_id, summaries.method, claims.position
