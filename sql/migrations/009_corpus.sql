-- A row for each report that has references. With several, each figure is their mean.
create table corpus_statistics (
    report_id text primary key references reports on delete cascade,
    words integer not null,
    reference_words double precision not null,
    compression double precision not null,
    text_hash text not null,
    references_hash text not null,
    -- Null where only the lengths were measured.
    sentences integer,
    reference_sentences double precision,
    coverage double precision,
    density double precision,
    bigram_overlap double precision,
    is_extractive boolean,
    -- The key, in the settings' `corpus`, that keeps it off the leaderboard.
    excluded_by text
);
