-- As `retrieval_scores`, for the chunks that the ranker puts first.
create table ranker_retrieval (
    report_id text primary key references reports on delete cascade,
    k integer not null,
    precision_at_k double precision not null,
    reciprocal_rank double precision not null,
    ndcg double precision not null
);
