select *
from {{ ref('stg_llm_calls') }}
order by called_at, call_id
