with judged as (
    select
        scores.report_id,
        scores.preset,
        scores.method,
        scores.metric,
        scores.value,
        case metrics.better when 'higher' then scores.value else -scores.value end as merit
    from {{ ref('scores') }} as scores
    inner join {{ ref('metric_definitions') }} as metrics using (metric)
    where scores.value is not null and metrics.better in ('higher', 'lower')
),

best as (
    select
        report_id,
        metric,
        arg_min(method, (-merit, method)) as best_method,
        arg_max(value, merit) as best_value
    from judged
    group by report_id, metric
),

defaults as (
    select
        judged.*,
        coalesce(reports.language, 'unknown') as language,
        reports.company,
        reports.split
    from judged
    inner join {{ ref('summaries') }} as summaries using (report_id, preset, method)
    inner join {{ ref('reports') }} as reports using (report_id)
    where summaries.is_default
)

select
    report_id,
    metric,
    preset,
    language,
    company,
    split,
    method,
    value,
    median(value) over peers as median,
    row_number() over (peers order by merit, report_id) as place,
    best_method,
    best_value
from defaults
inner join best using (report_id, metric)
window peers as (partition by preset, language, metric)
order by preset, language, metric, place
