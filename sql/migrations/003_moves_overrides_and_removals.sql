-- What a file of the reports folder is to a report: its `own` file, a `copy`, or a `former` path.
alter table files
    -- The report's id; for a file of several documents, the part of their ids before the #.
    add column file_id text,
    add column role text check (role in ('own', 'copy', 'former')),
    -- Of an own file: the hash of its last readable content, which the record holds.
    add column held_hash text,
    -- False from its reading until that has reached its reports.
    add column is_filed boolean not null default true,
    -- It holds a report that was removed, or a reference of one.
    add column is_removed boolean not null default false,
    add column is_acknowledged boolean not null default false;

alter table reports
    drop constraint reports_path_key,
    add column file_id text,
    -- Its key in a file of several documents.
    add column entry_key text,
    -- Its file is there, and no longer holds it.
    add column left_file boolean not null default false,
    -- The hashes of the texts that it had before it was replaced.
    add column earlier_texts text[] not null default '{}',
    -- Names the document as it was read, before any override.
    add column read_version text,
    -- Company, fiscal year and language: as they were read, and as reports.csv gives them.
    add column as_read jsonb not null default '{}',
    add column overrides jsonb not null default '{}',
    -- An ISO date.
    add column period_end text,
    -- Scanned pages that were left out for want of Tesseract.
    add column skipped_pages integer[] not null default '{}';

update reports set
    file_id = report_id,
    as_read = jsonb_build_object(
        'company', company, 'fiscal_year', fiscal_year, 'language', language
    ),
    read_version = (
        select version from lineage where task = 'reports' and report_id = reports.report_id
    );
alter table reports alter column file_id set not null;
create index on reports (file_id);

update files set
    file_id = reports.report_id,
    role = 'own',
    held_hash = (
        select inputs ->> 'file' from lineage
        where task = 'reports' and report_id = reports.report_id
    )
from reports where files.folder = 'reports' and files.path = reports.path;

-- Documents wait here between their reading, batch by batch, and their filing, which is done at
-- once, so that ids, moves and copies don't depend on the order of the batches.
create table readings (
    path text not null,
    position integer not null,
    entry_key text,
    error text,
    text text,
    layout json,
    text_hash text,
    version text,
    bucket smallint,
    words integer,
    as_read jsonb,
    ocr_pages integer[],
    skipped_pages integer[],
    inline_references text[],
    primary key (path, position)
);

alter table reference_summaries
    -- It stands in its report's file, and has none of its own.
    add column is_inline boolean not null default false,
    -- The same text already counts under another of the report's names.
    add column is_repeat boolean not null default false;

-- All that is kept of a removed report: enough to know its files again.
create table removals (
    removed_id text not null,
    file_id text not null,
    path text not null,
    -- What its references may be named after.
    names text[] not null,
    -- Of its files and its texts.
    hashes text[] not null,
    removed_at timestamptz not null default clock_timestamp()
);

create table acknowledged_runs (run_id text primary key);

alter table lineage
    add column previous_inputs jsonb,
    add column is_acknowledged boolean not null default false;
create index on lineage (report_id);

-- Chunks depend on a report's text alone, so that an override of its language or year spares them.
insert into lineage (task, report_id, inputs, version, run_id, made_at)
select 'reports/text', report_id, inputs, text_hash, run_id, made_at
from lineage join reports using (report_id) where task = 'reports';
update lineage set inputs = inputs - 'reports' || jsonb_build_object('reports/text', text_hash)
from reports
where task = 'chunks' and lineage.report_id = reports.report_id
    and inputs ->> 'reports' = read_version;

create view report_states as
select
    reports.report_id,
    coalesce(files.error, entries.error) as error,
    files.missing or reports.left_file as missing,
    nullif(files.file_hash, '') as file_hash,
    files.held_hash
from reports
join files on files.folder = 'reports' and files.path = reports.path
left join lineage as entries
    on entries.task = 'reports/entry' and entries.report_id = reports.report_id;

-- For dbt: each report with its file's state, and its copies as a JSON array.
create view report_listing as
select
    report_id, path, preset, language, company, fiscal_year, period_end, words, split, text_hash,
    first_seen_at, error, missing, file_hash, coalesce(copies.paths, '[]') as aliases
from reports
join report_states using (report_id)
left join (
    select file_id, json_agg(path order by path) as paths
    from files where role = 'copy' and not missing group by file_id
) as copies using (file_id);

create view standing_failures as
select
    case folder
        when 'references' then 'reference_summaries'
        when 'systems' then 'outside_summaries'
        when 'home' then 'overrides'
        else folder
    end as task,
    path as subject, error, run_id, is_acknowledged, true as is_file
from files where error is not null and not missing
union all
select task, report_id, error, run_id, is_acknowledged, false
from lineage
where error is not null and not (
    task = 'reports/entry' and report_id in (select report_id from report_states where missing)
);
