-- The word index in three tiers of pages, drawn at random: 1%, 9% and 90% of them. A search asks
-- the next tier only if it still lacks pages, so a common word costs no more in a larger home.
drop index page_terms_keys_idx;
create index page_keys_0 on page_terms using gin (keys) where draw % 100 < 1;
create index page_keys_1 on page_terms using gin (keys) where draw % 100 between 1 and 9;
create index page_keys_2 on page_terms using gin (keys) where draw % 100 > 9;

-- Pages now have keys for their phrases too, so the next run indexes them again.
delete from indexed_reports;
