with test_scores as (
    select
        scores.report_id,
        scores.preset,
        scores.method,
        coalesce(reports.language, 'unknown') as language,
        scores.metric,
        scores.value
    from {{ ref('scores') }} as scores
    inner join {{ ref('reports') }} as reports using (report_id)
    where reports.on_leaderboard
),

methods as (
    select distinct preset, method from test_scores
),

-- A report counts only if every method has a score for it.
contests as (
    select
        report_id,
        preset,
        language,
        metric,
        count(*) = (
            select count(*) from methods where methods.preset = test_scores.preset
        ) as is_shared
    from test_scores
    group by report_id, preset, language, metric
)

select
    contests.preset,
    methods.method,
    contests.language,
    contests.metric,
    avg(test_scores.value) filter (where contests.is_shared) as value,
    count(*) filter (where contests.is_shared) as reports,
    count(*) filter (where test_scores.value is null) as failed
from contests
inner join methods on methods.preset = contests.preset
left join test_scores
    on test_scores.report_id = contests.report_id
    and test_scores.preset = contests.preset
    and test_scores.method = methods.method
    and test_scores.metric = contests.metric
group by contests.preset, methods.method, contests.language, contests.metric
order by contests.preset, contests.language, contests.metric, value desc
