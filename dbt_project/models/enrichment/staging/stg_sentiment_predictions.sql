select
    dataset,
    classifier,
    enrichment,
    position,
    sentence,
    enriched,
    label,
    predicted_plain,
    predicted_enriched
from {{ source('record', 'sentiment_predictions') }}
