select
    dataset,
    path,
    position,
    sentence,
    label,
    split
from {{ source('record', 'sentiment_examples') }}
