-- What did the last ten runs cost, and why did they happen?
select finished_at, seconds, slowest_asset, slowest_seconds, rows_changed, cause
from rebuild_costs
order by finished_at desc
limit 10
