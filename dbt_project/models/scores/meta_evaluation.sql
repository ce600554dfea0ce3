select * from {{ ref('stg_meta_evaluation') }}
order by dataset, quality, level, abs(spearman) desc nulls last, metric
