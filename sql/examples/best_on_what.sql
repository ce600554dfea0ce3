-- On which metrics is each method the best?
select preset, language, method, string_agg(metric, ', ' order by metric) as best_on
from leaderboard
where rank = 1
group by preset, language, method
order by preset, language, count(*) desc, method
