select
    report_id,
    reports.split,
    retrieval.k,
    retrieval.precision_at_k,
    retrieval.reciprocal_rank,
    retrieval.ndcg
from {{ ref('stg_retrieval_scores') }} as retrieval
inner join {{ ref('reports') }} as reports using (report_id)
order by report_id
