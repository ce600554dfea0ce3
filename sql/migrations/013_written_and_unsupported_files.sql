-- The hash of each text that pragsum has written for users to read. Any other file is a user's.
create table written_files (text_hash text primary key);
insert into written_files
select distinct version from lineage where task = 'summaries/files' and version is not null;

-- Its format has no reader. It stands failed, but is no report and takes no id.
alter table files add column is_unsupported boolean not null default false;

-- A broken file that is gone leaves its report with its last good text.
create or replace view report_states as
select
    reports.report_id,
    case
        when not files.missing or reports.read_version is null
        then coalesce(files.error, entries.error)
    end as error,
    files.missing or reports.left_file as missing,
    nullif(files.file_hash, '') as file_hash,
    files.held_hash
from reports
join files on files.folder = 'reports' and files.path = reports.path
left join lineage as entries
    on entries.task = 'reports/entry' and entries.report_id = reports.report_id;

create or replace view standing_failures as
select
    case folder
        when 'references' then 'reference_summaries'
        when 'systems' then 'outside_summaries'
        when 'home' then 'overrides'
        else folder
    end as task,
    path as subject, error, run_id, is_acknowledged, true as is_file, is_unsupported
from files where error is not null and not missing
union all
select task, report_id, error, run_id, is_acknowledged, false, false
from lineage
where error is not null and not (
    task ^@ 'reports/' and report_id in (select report_id from report_states where missing)
);
