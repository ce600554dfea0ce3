create table outlines (
    report_id text primary key references reports on delete cascade,
    -- The whole outline as JSON.
    content bytea not null
);
