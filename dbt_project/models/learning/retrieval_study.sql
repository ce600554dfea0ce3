select
    run_id,
    position,
    factor,
    value,
    split_references,
    cleaning,
    chunking,
    chunk_size,
    k,
    embedder,
    precision_at_k,
    reciprocal_rank,
    ndcg,
    training_reports,
    split,
    reports,
    finished_at,
    finished_at = max(finished_at) over () as is_latest
from {{ ref('stg_study_results') }}
order by finished_at, position
