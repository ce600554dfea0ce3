select * from {{ ref('stg_sentiment_perplexity') }}
order by dataset, enrichment
