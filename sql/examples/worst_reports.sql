-- Which reports have the worst summaries, and does another method do better on them?
select report_id, company, language, split, value, median, best_method, best_value
from worst_reports
where metric = 'fns_rouge2'
order by value, report_id
limit 10
