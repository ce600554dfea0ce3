-- Any folder that the settings name has its files here.
alter table files drop constraint files_folder_check;

alter table reports add column preset text not null default 'report';

-- As a method found them, where the reader found none.
alter table summaries add column company text, add column fiscal_year integer;

-- The checked sentences of a summary that a model wrote, with those that were dropped.
create table claims (
    summary_id bigint not null references summaries on delete cascade,
    position integer not null,
    text text not null,
    outcome text not null,
    fault text,
    page integer,
    support text,
    primary key (summary_id, position)
);

-- A method's task has the name of its summaries, and one task scores them all.
update lineage set task = 'summaries/by/' || substr(task, 11)
where task ^@ 'summaries/' and task <> 'summaries/files';
delete from lineage where task ^@ 'scores/';
