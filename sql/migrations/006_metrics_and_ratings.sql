-- A metric that doesn't apply has a reason in place of a value.
alter table scores
    alter column value drop not null,
    add column reason text,
    add column note text,
    add check ((value is null) = (reason is not null));

-- What a summary's scores in one group of metrics were made from, so that a new summary of the
-- same report leaves them alone.
create table scorings (
    summary_id bigint not null references summaries on delete cascade,
    metric_group text not null,
    made_from text not null,
    primary key (summary_id, metric_group)
);

-- The metrics that are on.
create table metric_definitions (
    metric text primary key,
    family text not null,
    better text not null check (better in ('higher', 'lower', 'neither')),
    needs text not null,
    description text not null
);

-- The code under which a summary stands on a rating sheet. A summary's text never changes.
create table sheet_items (
    item text primary key,
    summary_id bigint not null unique references summaries on delete cascade
);

-- Those summaries' scores, which outlast their replacement here.
create table sheet_scores (
    summary_id bigint not null references summaries on delete cascade,
    metric text not null,
    value double precision not null,
    primary key (summary_id, metric)
);

create table ratings (
    summary_id bigint not null references summaries on delete cascade,
    rater text not null,
    question text not null,
    rating double precision not null,
    comment text,
    file text not null,
    imported_at timestamptz not null default clock_timestamp(),
    primary key (summary_id, rater, question)
);

-- What was read from each file of the ratings folder.
create table rating_files (
    path text primary key,
    content bytea not null
);

-- The metrics' values for those files' summaries, by a hash of the texts and the recipe.
create table rated_text_scores (
    made_from text primary key,
    scores json not null
);

create table meta_evaluation (
    dataset text not null,
    quality text not null,
    metric text not null,
    level text not null,
    spearman double precision,
    spearman_low double precision,
    spearman_high double precision,
    kendall double precision,
    kendall_low double precision,
    kendall_high double precision,
    documents integer not null,
    systems integer not null,
    summaries integer not null,
    reason text,
    primary key (dataset, quality, metric, level)
);
