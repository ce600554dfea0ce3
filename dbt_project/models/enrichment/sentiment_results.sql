select * from {{ ref('stg_sentiment_results') }}
order by dataset, classifier, enrichment, scope
