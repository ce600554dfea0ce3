select
    dataset,
    classifier,
    model,
    enrichment,
    scope,
    sentences,
    plain_accuracy,
    plain_low,
    plain_high,
    enriched_accuracy,
    enriched_low,
    enriched_high,
    gain,
    gain_low,
    gain_high,
    p_value
from {{ source('record', 'sentiment_results') }}
