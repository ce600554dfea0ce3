-- The record of one home. Each home has a schema of its own, so several can share a database.

-- Every file that was ever seen in the reports or references folder.
create table files (
    folder text not null check (folder in ('reports', 'references')),
    path text not null,
    -- Size and times. Null makes the next run read the file again.
    fingerprint text,
    file_hash text,
    reader_version text not null,
    error text,
    missing boolean not null default false,
    run_id text not null,
    primary key (folder, path)
);

create table reports (
    report_id text primary key,
    path text not null unique,
    first_seen_at timestamptz not null default now(),
    -- 0 to 99, from the first content that was read. It decides the split, and never changes.
    bucket smallint,
    split text check (split in ('train', 'validation', 'test')),
    text_hash text,
    language text,
    company text,
    fiscal_year integer,
    words integer,
    ocr_pages integer[] not null default '{}'
);

-- A report's last readable content.
create table documents (
    report_id text primary key references reports on delete cascade,
    -- A block a line.
    text text not null,
    -- All else of the document: each line's kind and page, XBRL facts.
    layout json not null
);

create table reference_summaries (
    path text primary key,
    -- Null while no report matches.
    report_id text references reports on delete set null,
    text_hash text not null,
    -- UTF-8, for scoring. Not text, which can't hold NUL.
    as_given bytea not null,
    -- Read as a report is, for labeling.
    cleaned text not null
);
create index on reference_summaries (report_id);

create table chunks (
    report_id text not null,
    position integer not null,
    -- Characters of documents.text, counted from 0; the end is exclusive.
    start_offset integer not null,
    end_offset integer not null,
    primary key (report_id, position)
);

-- Only chunks that reach a threshold have a row; the others of a labelled report are not relevant.
create table labelled_chunks (
    report_id text not null,
    position integer not null,
    overlap double precision not null,
    relevant_for_training boolean not null,
    relevant_for_judging boolean not null,
    primary key (report_id, position)
);

-- Each embedder also has a table vectors_<model id>, made when it is first used.

create table retrieved_chunks (
    report_id text not null,
    rank integer not null,
    position integer not null,
    start_offset integer not null,
    end_offset integer not null,
    similarity double precision not null,
    primary key (report_id, rank)
);

create table retrieval_scores (
    report_id text primary key,
    k integer not null,
    precision_at_k double precision not null,
    reciprocal_rank double precision not null,
    ndcg double precision not null
);

create table key_figures (
    report_id text not null,
    figure text not null,
    value double precision,
    prior double precision,
    currency text,
    page integer,
    label text,
    primary key (report_id, figure)
);

create table warnings (
    report_id text not null,
    position integer not null,
    kind text not null,
    text text,
    page integer,
    primary key (report_id, position)
);

-- Every summary ever made. The current ones have no replaced_at.
create table summaries (
    summary_id bigint generated always as identity primary key,
    report_id text not null references reports on delete cascade,
    preset text not null,
    method text not null,
    is_default boolean not null,
    text text not null,
    words integer not null,
    version text not null,
    run_id text not null,
    published_at timestamptz not null default clock_timestamp(),
    replaced_at timestamptz
);
create unique index on summaries (report_id, preset, method) where replaced_at is null;

-- Of current summaries only, as are the scores.
create table passages (
    summary_id bigint not null references summaries on delete cascade,
    position integer not null,
    page integer,
    section text,
    text text not null,
    kinds text[] not null,
    primary key (summary_id, position)
);

create table scores (
    summary_id bigint not null references summaries on delete cascade,
    metric text not null,
    value double precision not null,
    primary key (summary_id, metric)
);

-- What each task last made for each report, and from what. It is written with the rows that it
-- describes, in one transaction. A task for the whole home, such as a model, has the report_id ''.
create table lineage (
    task text not null,
    report_id text not null,
    -- Settings, code version, and the versions of the models and rows that were read.
    inputs jsonb not null,
    made_from text generated always as (md5(inputs::text)) stored,
    -- Names the result, so that an equal result leaves later tasks up to date. Null if it failed.
    version text,
    error text,
    details jsonb not null default '{}',
    run_id text not null,
    made_at timestamptz not null default clock_timestamp(),
    primary key (task, report_id)
);

create table rebuilds (
    rebuild_id bigint generated always as identity primary key,
    run_id text not null,
    asset text not null,
    finished_at timestamptz not null default clock_timestamp(),
    data_version text not null,
    input_versions json not null,
    reason text not null,
    rows_changed bigint not null,
    seconds double precision not null
);

-- Every model that was ever in use. Its files are in the home, under models/<model id>.
create table models (
    model_id text primary key,
    asset text not null,
    inputs jsonb not null,
    trained_on text[] not null,
    run_id text not null,
    made_at timestamptz not null default clock_timestamp()
);

-- For dbt, which has no use for the references' text or for results that succeeded.
create view reference_files as
select files.path, refs.report_id, files.error, files.missing
from files
left join reference_summaries as refs on refs.path = files.path
where files.folder = 'references';

create view task_failures as
select task, report_id, error, run_id from lineage where error is not null;

-- The reports that the models now in use learned from.
create view training_reports as
select distinct unnest(models.trained_on) as report_id
from models
join lineage on lineage.task = models.asset and lineage.version = models.model_id;
