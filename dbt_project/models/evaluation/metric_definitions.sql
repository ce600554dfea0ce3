select * from {{ ref('stg_metric_definitions') }}
order by family, metric
