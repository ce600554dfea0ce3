-- Search ranks pages by their stems. The next run fills these tables.
drop table chunk_words;

-- The text from which a report's pages were made, and what else search needs to know of it.
create table indexed_reports (
    report_id text primary key,
    text_hash text not null,
    -- Its words were stemmed by this language's rules.
    language text,
    ticker text
);

create table report_pages (
    report_id text not null,
    position integer not null,
    -- Null in a format without pages, whose rows are stretches of about a page.
    page integer,
    part text not null,
    -- The title in force at its top.
    section text,
    -- Characters of documents.text, counted from 0.
    start_offset integer not null,
    text text not null,
    -- The start and the end of each title in the text.
    titles integer[] not null,
    -- What the next page has of this one's last paragraph.
    run_on text not null,
    primary key (report_id, position)
);

-- A term is a stem's hash, in four bytes. Hashes don't compress, so rows stay whole and in line.
create table page_terms (
    report_id text not null,
    position integer not null,
    page integer,
    part text not null,
    start_offset integer not null,
    end_offset integer not null,
    -- A number at random, by which search takes the same sample of pages each time.
    draw integer not null,
    terms bytea not null,
    title_terms bytea not null,
    -- Each distinct term but the stop words, and the negative of each that the page is about.
    keys integer[] not null,
    primary key (report_id, position)
) with (toast_tuple_target = 8160);
create index on page_terms using gin (keys);
create index on page_terms (report_id, start_offset);
create index on page_terms (draw);
