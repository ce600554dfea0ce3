select
    run_id,
    max(finished_at) as finished_at,
    arg_min(asset || ': ' || reason, finished_at) as cause,
    count(distinct asset) as assets,
    sum(rows_changed)::bigint as rows_changed,
    sum(seconds) as seconds,
    arg_max(asset, seconds) as slowest_asset,
    max(seconds) as slowest_seconds
from {{ ref('rebuilds') }}
group by run_id
order by finished_at
