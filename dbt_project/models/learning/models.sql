with decisions as (
    select * from {{ ref('stg_model_decisions') }}
),

periods as (
    select
        decision_id,
        decided_at as in_use_from,
        lead(decided_at) over (partition by asset order by decision_id) as in_use_until
    from decisions
    where decision in ('started', 'promoted', 'restored')
)

select
    row_number() over (order by decisions.decision_id) as decision_id,
    asset,
    model_id,
    prototype_id,
    decision,
    reason,
    asked_by,
    training_reports,
    references_version,
    validation_reports,
    score,
    score_in_use,
    p_value,
    run_id,
    decided_at,
    in_use_from,
    in_use_until,
    in_use_from is not null and in_use_until is null as is_in_use
from decisions
left join periods using (decision_id)
order by decisions.decision_id
