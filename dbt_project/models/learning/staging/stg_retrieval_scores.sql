select
    report_id,
    k,
    precision_at_k,
    reciprocal_rank,
    ndcg
from {{ source('record', 'retrieval_scores') }}
