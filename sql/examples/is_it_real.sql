-- Is the best method's lead over each other method real?
select
    preset, language, method_a, method_b, difference,
    comparisons.low, comparisons.high, comparisons.reports, p_value, is_significant
from comparisons
inner join leaderboard using (preset, language, metric)
where metric = 'fns_rouge2' and rank = 1 and method in (method_a, method_b)
order by preset, comparisons.reports desc, language, difference
