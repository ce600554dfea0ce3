-- The leaderboard each time that its scores or the models changed. The last is the present one.
create table snapshots (
    snapshot_id bigint generated always as identity primary key,
    -- A hash of the scores that it was computed from.
    made_from text not null,
    ranker text,
    embedder text,
    empty_because text,
    run_id text not null,
    taken_at timestamptz not null default clock_timestamp()
);

create table standings (
    snapshot_id bigint not null references snapshots on delete cascade,
    preset text not null,
    language text not null,
    metric text not null,
    better text not null,
    method text not null,
    failed integer not null,
    own_value double precision,
    own_reports integer not null,
    note text,
    value double precision,
    reports integer not null,
    report_set text,
    rank integer,
    low double precision,
    high double precision,
    primary key (snapshot_id, preset, language, metric, method)
);

-- Of the last snapshot only.
create table comparisons (
    snapshot_id bigint not null references snapshots on delete cascade,
    preset text not null,
    language text not null,
    metric text not null,
    method_a text not null,
    method_b text not null,
    value_a double precision not null,
    value_b double precision not null,
    reports integer not null,
    wins integer not null,
    losses integer not null,
    low double precision,
    high double precision,
    p_value double precision not null,
    p_one_sided double precision not null,
    p_holm double precision not null,
    is_significant boolean not null
);

-- The readable files of the systems folder. A file's text is kept only as a report's summary.
create table system_files (
    path text primary key,
    method text,
    report_id text references reports on delete cascade,
    -- Why it has no report.
    problem text
);

-- Each report's part of the dashboard, compressed. It is made when the dashboard is next written.
create table dashboard_pages (
    report_id text primary key references reports on delete cascade,
    made_from text not null,
    page bytea not null
);
