-- A user's definitions and passages. The id hashes its file and words, so an edit keeps the others.
create table knowledge (
    entry_id text primary key,
    path text not null,
    position integer not null,
    term text not null,
    text text not null,
    language text,
    names text[] not null,
    abbreviations text[] not null
);
create index on knowledge (path);

-- The HNSW index is made by the asset, as it depends on the embedder's width.
create table propositions (
    entry_id text not null references knowledge on delete cascade,
    position integer not null,
    text text not null,
    -- A hash of the embedder and the splitter.
    made_by text not null,
    embedding halfvec not null,
    primary key (entry_id, position)
);

create table sentiment_examples (
    path text not null,
    position integer not null,
    dataset text not null,
    sentence text not null,
    label text not null,
    split text not null check (split in ('train', 'test')),
    primary key (path, position)
);

-- In the next three, `task` is the lineage task that made the row.
create table sentiment_predictions (
    task text not null,
    dataset text not null,
    classifier text not null,
    enrichment text not null,
    position integer not null,
    sentence text not null,
    enriched text not null,
    label text not null,
    predicted_plain text,
    predicted_enriched text,
    primary key (dataset, classifier, enrichment, position)
);

create table sentiment_results (
    task text not null,
    dataset text not null,
    classifier text not null,
    model text not null,
    enrichment text not null,
    scope text not null,
    sentences integer not null,
    plain_accuracy double precision not null,
    plain_low double precision not null,
    plain_high double precision not null,
    enriched_accuracy double precision not null,
    enriched_low double precision not null,
    enriched_high double precision not null,
    gain double precision not null,
    gain_low double precision not null,
    gain_high double precision not null,
    p_value double precision not null,
    primary key (dataset, classifier, enrichment, scope)
);

create table sentiment_perplexity (
    task text not null,
    dataset text not null,
    model text not null,
    enrichment text not null,
    sentences integer not null,
    enriched_sentences integer not null,
    plain_mean double precision not null,
    plain_low double precision not null,
    plain_high double precision not null,
    plain_median double precision not null,
    enriched_mean double precision not null,
    enriched_low double precision not null,
    enriched_high double precision not null,
    enriched_median double precision not null,
    primary key (dataset, enrichment)
);
