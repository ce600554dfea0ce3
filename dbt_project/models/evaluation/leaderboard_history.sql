select
    snapshot_id,
    taken_at,
    run_id,
    ranker,
    embedder,
    preset,
    method,
    language,
    metric,
    value,
    low,
    high,
    reports,
    report_set,
    is_current
from {{ ref('stg_standings') }} as standings
inner join {{ ref('stg_snapshots') }} as snapshots using (snapshot_id)
order by snapshot_id, preset, language, metric, method
