select
    dataset,
    model,
    enrichment,
    sentences,
    enriched_sentences,
    plain_mean,
    plain_low,
    plain_high,
    plain_median,
    enriched_mean,
    enriched_low,
    enriched_high,
    enriched_median
from {{ source('record', 'sentiment_perplexity') }}
