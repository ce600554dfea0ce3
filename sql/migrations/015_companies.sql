-- Each report's company. A text of another kind, such as a news item, has no row.
create table company_reports (
    report_id text primary key references reports on delete cascade,
    -- What the report says of whose it is.
    identity jsonb not null,
    -- Reports that share none of these, and no company, have no bearing on each other.
    keys text[] not null,
    -- From reports.csv.
    given_id text,
    -- Null where the report has no name, and nothing links it to one that has.
    company_id text,
    -- Exactly one of a company's annual reports for a year counts.
    is_counted boolean not null default false,
    -- For a counted report, the company's latest counted one before it.
    previous_report_id text references reports on delete set null,
    -- False until its company has been worked out from the present identities.
    is_placed boolean not null default false
);
create index on company_reports using gin (keys);
create index on company_reports (company_id);
create index on company_reports (previous_report_id);
create index on company_reports (report_id) where not is_placed;

-- A view, so that a removed report's name and year go with it.
create view companies as
select
    company_id,
    (
        array_agg(company order by is_counted desc, fiscal_year desc nulls last, report_id)
        filter (where company is not null)
    )[1] as name,
    min(fiscal_year) filter (where is_counted) as first_year,
    max(fiscal_year) filter (where is_counted) as last_year,
    count(*) filter (where is_counted) as reports
from company_reports join reports using (report_id)
where company_id is not null
group by company_id;
