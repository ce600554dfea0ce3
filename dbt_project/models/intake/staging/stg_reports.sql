select
    report_id,
    path,
    from_json(aliases, '["varchar"]') as aliases,
    preset,
    error,
    language,
    company,
    fiscal_year,
    cast(period_end as date) as period_end,
    words,
    split,
    text_hash,
    first_seen_at,
    missing,
    file_hash
from {{ source('record', 'report_listing') }}
