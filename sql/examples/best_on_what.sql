-- On which metrics is each method the best, with no other as good?
with winners as (
    select preset, language, metric, method
    from leaderboard
    where rank = 1
    qualify count(*) over (partition by preset, language, metric) = 1
)

select preset, language, method, string_agg(metric, ', ' order by metric) as best_on
from winners
group by preset, language, method
order by preset, language, count(*) desc, method
