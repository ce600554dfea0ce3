select
    report_id,
    path,
    case when error is null then 'ok' else 'failed' end as status,
    error,
    language,
    company,
    fiscal_year,
    period_end,
    words,
    preset,
    split,
    first_seen_at,
    missing,
    aliases,
    file_hash as content_hash,
    report_id in (select report_id from {{ ref('stg_leaderboard_reports') }}) as on_leaderboard
from {{ ref('stg_reports') }}
order by report_id
