with report_files as (
    select * from {{ ref('stg_files') }} where folder = 'reports'
),

trained_texts as (
    select text_hash
    from {{ ref('stg_training_reports') }} as training
    inner join {{ ref('stg_reports') }} as reports using (report_id)
),

-- Of several copies of one text, one that is still there.
leaderboard_reports as (
    select arg_min(reports.report_id, (report_files.missing, reports.report_id)) as report_id
    from {{ ref('stg_reports') }} as reports
    inner join report_files on report_files.path = reports.path
    where
        reports.split = 'test'
        and reports.text_hash is not null
        and reports.text_hash not in (select text_hash from trained_texts)
        and reports.report_id in (select report_id from {{ ref('stg_reference_files') }})
    group by reports.text_hash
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
    nullif(report_files.file_hash, '') as content_hash,
    reports.report_id in (select report_id from leaderboard_reports) as on_leaderboard
from {{ ref('stg_reports') }} as reports
inner join report_files on report_files.path = reports.path
order by reports.report_id
