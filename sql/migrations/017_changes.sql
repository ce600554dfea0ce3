-- Each report that was compared with the one before it. The row goes with either of the two, as its
-- changes quote both.
create table compared_reports (
    report_id text primary key references company_reports on delete cascade,
    previous_report_id text not null references reports on delete cascade,
    -- What could not be compared, and why.
    notes text[] not null
);
create index on compared_reports (previous_report_id);

create table changes (
    report_id text not null references compared_reports on delete cascade,
    position integer not null,
    kind text not null,
    statement text not null,
    quotation text not null,
    subject text,
    old_page integer,
    new_page integer,
    old_value double precision,
    new_value double precision,
    currency text,
    is_split boolean not null,
    reason_page integer,
    text text not null,
    primary key (report_id, position)
);
create index on changes (report_id) where kind = 'new_warning';
