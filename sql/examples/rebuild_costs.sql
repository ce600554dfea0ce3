-- What did the last ten runs cost, and why did they happen?
select finished_at, seconds, slowest_asset, rows_changed, llm_tokens, llm_cost, cause
from rebuild_costs
order by finished_at desc
limit 10
