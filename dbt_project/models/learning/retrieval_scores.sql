select
    report_id,
    reports.split,
    retrieval.k,
    retrieval.precision_at_k,
    retrieval.reciprocal_rank,
    retrieval.ndcg,
    ranker.precision_at_k as ranker_precision_at_k,
    ranker.reciprocal_rank as ranker_reciprocal_rank,
    ranker.ndcg as ranker_ndcg
from {{ ref('stg_retrieval_scores') }} as retrieval
inner join {{ ref('reports') }} as reports using (report_id)
left join {{ ref('stg_ranker_retrieval') }} as ranker using (report_id, k)
order by report_id
