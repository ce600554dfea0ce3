-- Which method is best, for each preset and language?
select preset, language, rank, method, value, low, high, reports, failed
from leaderboard
where metric = 'fns_rouge2'
order by preset, max(reports) over (partition by preset, language) desc, language, rank
