-- Neither a prompt nor a reply is kept here. A call may be for no report, or outside any run.
create table llm_calls (
    call_id text primary key,
    called_at timestamptz not null,
    run_id text,
    report_id text,
    purpose text not null,
    model text not null,
    outcome text not null,
    cached boolean not null,
    prompt_tokens integer not null,
    completion_tokens integer not null,
    estimated boolean not null,
    cost double precision,
    seconds double precision not null
);
