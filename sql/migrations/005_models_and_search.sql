-- Vectors ---------------------------------------------------------------------------------------

-- The embedders that have a table of vectors. Search reads the complete one.
create table vector_tables (
    embedder_id text primary key,
    name text not null,
    is_complete boolean not null default false
);

-- An embedder's vectors lie in shards, each with a graph of its own. A row names the text and the
-- offsets that it was made from, so that search stays right while a run is replacing either.
create function create_vector_table(embedder text, dimensions integer) returns text
language plpgsql as $$
declare
    parent text := 'vectors_' || split_part(embedder, '-', 2);
    shards constant integer := 32;
    -- Earlier ones have faults in vacuuming HNSW.
    is_sound boolean := (
        select string_to_array(extversion, '.')::integer[] >= '{0,8,4}'
        from pg_extension where extname = 'vector'
    );
begin
    -- A second worker waits here until the first has made the table.
    perform pg_advisory_xact_lock(hashtext(current_schema() || parent));
    insert into vector_tables values (embedder, parent) on conflict do nothing;
    if exists (select from pg_tables where schemaname = current_schema() and tablename = parent)
    then
        return parent;
    end if;
    execute format(
        'create table %I (
            report_id text not null,
            position integer not null,
            start_offset integer not null,
            end_offset integer not null,
            text_hash text not null,
            embedding halfvec(%s) not null,
            indexed boolean not null,
            primary key (report_id, position)
        ) partition by hash (report_id)',
        parent, dimensions
    );
    for shard in 0 .. shards - 1 loop
        execute format(
            'create table %I partition of %I for values with (modulus %s, remainder %s)
            with (vacuum_index_cleanup = %s)',
            parent || '_' || shard, parent, shards, shard,
            case when is_sound then 'auto' else 'off' end
        );
    end loop;
    execute format('create index on %I (report_id) where not indexed', parent);
    return parent;
end $$;

-- The present embedder's vectors move into shards, and the next run builds their graphs.
do $$
declare
    embedder text := (select version from lineage where task = 'embedder' and report_id = '');
    present text := 'vectors_' || split_part(embedder, '-', 2);
    other text;
    dimensions integer;
begin
    for other in
        select tablename from pg_tables
        where schemaname = current_schema() and tablename ^@ 'vectors_' and tablename <> present
    loop
        execute format('drop table %I', other);
    end loop;
    select atttypmod into dimensions from pg_attribute
    where attrelid = to_regclass(present) and attname = 'embedding';
    if dimensions is null then
        return;
    end if;
    execute format('alter table %I rename to unsharded', present);
    execute format('alter table unsharded drop constraint %I', present || '_pkey');
    execute format(
        'insert into %I
        select report_id, position, start_offset, end_offset, text_hash, embedding, true
        from unsharded join chunks using (report_id, position) join reports using (report_id)',
        create_vector_table(embedder, dimensions)
    );
    drop table unsharded;
    update vector_tables set is_complete = true;
end $$;

-- The words of a run of a report's chunks. A word's "positions" are the chunks that hold it,
-- counted from 1 at first_position.
create table chunk_words (
    report_id text not null,
    first_position integer not null,
    words tsvector not null,
    primary key (report_id, first_position)
);

-- Models ----------------------------------------------------------------------------------------

-- The hashes of the texts that it learned from. A report's id says nothing once it is replaced.
alter table models add column trained_content text[] not null default '{}';
update models set trained_content = array(
    select text_hash from reports where report_id = any(trained_on) and text_hash is not null
);

-- Each time that a model was put in use, or was not. An embedder goes with its prototype.
create table model_decisions (
    decision_id bigint generated always as identity primary key,
    asset text not null check (asset in ('embedder', 'ranker')),
    decision text not null
        check (decision in ('started', 'promoted', 'restored', 'rejected', 'untrained')),
    -- Null where nothing was trained.
    model_id text references models,
    prototype_id text references models,
    reason text not null,
    asked_by text not null,
    -- Of the references at an attempt to train.
    examples_version text,
    validation_reports integer,
    score double precision,
    score_in_use double precision,
    p_value double precision,
    run_id text,
    decided_at timestamptz not null default clock_timestamp()
);

insert into model_decisions
    (asset, decision, model_id, prototype_id, reason, asked_by, examples_version, run_id, decided_at)
select
    task, case when cardinality(trained_on) > 0 then 'promoted' else 'started' end, model_id,
    (
        select version from lineage as paired
        where made.task = 'embedder' and paired.task = 'prototype'
            and paired.inputs ->> 'embedder' = made.version
    ),
    details ->> 'outcome', 'run', models.inputs ->> 'training references', made.run_id, made.made_at
from lineage as made
join models on models.model_id = made.version and models.asset = made.task
where task in ('embedder', 'ranker');
-- A run that died between an embedder and its prototype starts the two anew.
delete from model_decisions where asset = 'embedder' and prototype_id is null;

-- For dbt, which takes no arrays.
create view model_history as
select model_decisions.*, cardinality(models.trained_on) as training_reports
from model_decisions left join models using (model_id);

-- The retrieval study ---------------------------------------------------------------------------

create table study_results (
    run_id text not null,
    position integer not null,
    factor text not null,
    value text not null,
    split_references boolean not null,
    cleaning boolean not null,
    chunking text not null,
    chunk_size integer not null,
    k integer not null,
    embedder text not null,
    precision_at_k double precision not null,
    reciprocal_rank double precision not null,
    ndcg double precision not null,
    training_reports integer not null,
    split text not null,
    reports integer not null,
    finished_at timestamptz not null default now(),
    primary key (run_id, position)
);
