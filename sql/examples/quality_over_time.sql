-- How has quality moved, and did the models or the test reports change with it?
select
    preset, language, method, taken_at, value,
    value - lag(value) over series as change,
    ranker <> lag(ranker) over series or embedder <> lag(embedder) over series as new_models,
    report_set <> lag(report_set) over series as other_reports
from leaderboard_history
where metric = 'fns_rouge2' and value is not null
window series as (partition by preset, language, method order by snapshot_id)
order by preset, language, method, snapshot_id
