select
    summaries.report_id,
    summaries.preset,
    summaries.method,
    summaries.published_at,
    summaries.replaced_at is null as is_current,
    summaries.text as summary,
    ratings.rater,
    ratings.question,
    ratings.rating,
    ratings.comment,
    ratings.imported_at
from {{ ref('stg_ratings') }} as ratings
inner join {{ ref('stg_summaries') }} as summaries using (summary_id)
order by summaries.report_id, summaries.method, ratings.rater, ratings.question
