select
    call_id,
    called_at,
    run_id,
    report_id,
    purpose,
    model,
    prompt_tokens,
    completion_tokens,
    estimated,
    cost,
    cached,
    outcome,
    seconds
from {{ source('record', 'llm_calls') }}
