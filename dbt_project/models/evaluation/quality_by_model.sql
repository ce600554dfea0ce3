with served as (
    select
        *,
        case split_part(method, ':', 1)
            when 'ranked' then 'ranker' when 'prototype' then 'embedder'
        end as asset,
        case asset when 'ranker' then ranker when 'embedder' then embedder end as model_id
    from {{ ref('leaderboard_history') }}
    where value is not null and method not like '% (outside)'
),

-- A model's last value is on the test reports most like those that its successor met.
last_of_each as (
    select
        *,
        min(taken_at) over model as first_scored_at
    from served
    where model_id is not null
    window model as (partition by model_id, preset, method, language, metric)
    qualify snapshot_id = max(snapshot_id) over model
)

select
    asset,
    model_id,
    preset,
    method,
    language,
    metric,
    value,
    low,
    high,
    reports,
    case
        when report_set = lag(report_set) over series then value - lag(value) over series
    end as change,
    first_scored_at,
    is_current
from last_of_each
window series as (partition by preset, method, language, metric order by snapshot_id)
order by preset, method, language, metric, snapshot_id
