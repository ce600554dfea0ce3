select
    summary_id,
    rater,
    question,
    rating,
    comment,
    imported_at
from {{ source('record', 'ratings') }}
