select * from {{ ref('stg_sentiment_predictions') }}
order by dataset, classifier, enrichment, position
