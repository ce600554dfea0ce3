with llm as (
    select
        run_id,
        count(*) filter (where not cached) as calls,
        sum(prompt_tokens + completion_tokens)::bigint as tokens,
        sum(cost) as cost
    from {{ ref('llm_calls') }}
    group by run_id
)

select
    run_id,
    max(finished_at) as finished_at,
    arg_min(asset || ': ' || reason, (rows_changed = 0, asset <> 'reports', finished_at)) as cause,
    count(distinct asset) as assets,
    sum(rows_changed)::bigint as rows_changed,
    sum(seconds) as seconds,
    arg_max(asset, seconds) as slowest_asset,
    max(seconds) as slowest_seconds,
    coalesce(any_value(llm.calls), 0) as llm_calls,
    coalesce(any_value(llm.tokens), 0) as llm_tokens,
    any_value(llm.cost) as llm_cost
from {{ ref('rebuilds') }} as rebuilds
left join llm using (run_id)
group by run_id
order by finished_at
