select
    report_id,
    path,
    language,
    company,
    fiscal_year,
    words,
    split,
    text_hash,
    first_seen_at
from {{ source('record', 'reports') }}
