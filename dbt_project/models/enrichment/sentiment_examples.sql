select * from {{ ref('stg_sentiment_examples') }}
order by path, position
