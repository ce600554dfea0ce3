select * from {{ ref('stg_meta_evaluation') }}
order by dataset, quality, level, spearman_low is null, abs(spearman) desc nulls last, metric
