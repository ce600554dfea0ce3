-- Two logs of what changed, so that a run's cost follows the change and not the size of the home.
-- Writers only append to them, and so never wait for one another.

-- A row for each change in `lineage`. A task's `delta`s add up to a hash of all its results.
-- A run ends by folding each task's rows into one, with no subject.
create table lineage_changes (
    task text not null,
    -- A report's id.
    subject text not null,
    delta numeric not null,
    is_seen boolean not null default false
);

-- With these inputs, a task is up to date for every report that `lineage_changes` does not name.
create table settled_tasks (task text primary key, signature text not null);

create function log_lineage_change() returns trigger language plpgsql as $$
declare
    statement text := format(
        'insert into %I.lineage_changes
        values ($1, $2, $4 * hashtextextended(concat_ws('' '', $1, $2, $3), 0)::numeric)',
        tg_table_schema
    );
begin
    if tg_op <> 'INSERT' then
        execute statement using old.task, old.report_id, old.version, -1;
    end if;
    if tg_op <> 'DELETE' then
        execute statement using new.task, new.report_id, new.version, 1;
    end if;
    return null;
end $$;

create trigger log_change after insert or update or delete on lineage
for each row execute function log_lineage_change();

-- Some results are made from the company's report before.
create function log_previous_report_change() returns trigger language plpgsql as $$
begin
    execute format('insert into %I.lineage_changes values (''companies'', $1, 0)', tg_table_schema)
    using coalesce(new.report_id, old.report_id);
    return null;
end $$;

create trigger log_previous_report after insert or update of previous_report_id or delete
on company_reports for each row execute function log_previous_report_change();

insert into lineage_changes
select task, '', sum(hashtextextended(concat_ws(' ', task, report_id, version), 0))
from lineage group by task;

create index on lineage (task) where error is not null;
create index on summaries (report_id);

-- The tables that changed since the warehouse was published, which puts the triggers on them.
create table table_changes (
    table_name text not null,
    -- A report's id. Null where the change is not known to be one report's.
    subject text
);

-- Its argument is the column that tells a row's report, if the table has one.
create function log_table_change() returns trigger language plpgsql as $$
declare
    changed text := case tg_op
        when 'INSERT' then 'new_rows'
        when 'DELETE' then 'old_rows'
        else '(table old_rows union all table new_rows) as changed'
    end;
begin
    execute format(
        'insert into %I.table_changes select distinct $1, %s',
        tg_table_schema,
        case
            when tg_op = 'TRUNCATE' then 'null'
            when tg_argv[0] = 'report_id' then format('report_id from %s', changed)
            -- A summary that was deleted has logged its report itself.
            when tg_argv[0] = 'summary_id' then format(
                'report_id from %s join %I.summaries using (summary_id)', changed, tg_table_schema
            )
            else format('null from %s', changed)
        end
    ) using tg_table_name::text;
    return null;
end $$;
