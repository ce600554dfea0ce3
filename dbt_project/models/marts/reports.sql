with report_files as (
    select * from {{ ref('stg_files') }} where folder = 'reports'
)

select
    reports.report_id,
    reports.path,
    case when report_files.error is null then 'ok' else 'failed' end as status,
    report_files.error,
    reports.language,
    reports.company,
    reports.fiscal_year,
    reports.words,
    reports.split,
    reports.first_seen_at,
    report_files.missing,
    nullif(report_files.file_hash, '') as content_hash
from {{ ref('stg_reports') }} as reports
inner join report_files on report_files.path = reports.path
order by reports.report_id
