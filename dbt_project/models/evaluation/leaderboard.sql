select
    preset,
    method,
    language,
    metric,
    value,
    reports,
    failed,
    low,
    high,
    rank,
    better,
    own_value,
    own_reports,
    note
from {{ ref('stg_standings') }} as standings
inner join {{ ref('stg_snapshots') }} as snapshots using (snapshot_id)
where is_current
order by preset, language, metric, rank, value desc, method
