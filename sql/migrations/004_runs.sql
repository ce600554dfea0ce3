-- Each run that has held the home, so that its end can be told without Dagster.
create table runs (
    run_id text primary key,
    job text not null,
    launched_by text not null,
    started_at timestamptz not null default clock_timestamp(),
    ended_at timestamptz,
    outcome text not null default 'running'
        check (outcome in ('running', 'succeeded', 'failed', 'stopped', 'died')),
    faults text[] not null default '{}'
);
create index on runs (started_at);

-- The version of Dagster that last completed its own tables. No row says that none has.
create table dagster_storage (version text not null);
