-- A text of another kind, such as a news item, has no row in any of these.
create table statements (
    report_id text primary key references reports on delete cascade,
    -- The whole result as JSON. The other columns and tables repeat parts of it for SQL.
    content bytea not null,
    is_annual boolean not null,
    industry text,
    weeks integer,
    prior_weeks integer,
    net_profit_includes_minorities boolean
);

create table statement_figures (
    report_id text not null references reports on delete cascade,
    figure text not null,
    value double precision,
    prior double precision,
    currency text,
    page integer,
    label text,
    -- Why the value is null.
    missing text,
    primary key (report_id, figure)
);

create table statement_lines (
    report_id text not null references reports on delete cascade,
    statement text not null,
    position integer not null,
    label text not null,
    year integer not null,
    period_end date,
    value double precision,
    currency text,
    measure text not null,
    figure text,
    is_total boolean not null,
    is_proved boolean not null,
    page integer
);
create index on statement_lines (report_id);

create table briefs (
    report_id text primary key references reports on delete cascade,
    -- The whole result as JSON. The other two tables repeat parts of it for SQL.
    content bytea not null
);

create table brief_passages (
    report_id text not null references reports on delete cascade,
    position integer not null,
    topic text not null,
    page integer,
    section text,
    text text not null,
    primary key (report_id, position)
);

create table report_details (
    report_id text not null references reports on delete cascade,
    detail text not null,
    value text not null,
    page integer,
    -- The sentence or row that gives it.
    text text,
    primary key (report_id, detail)
);
