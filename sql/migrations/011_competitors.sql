-- The reports on which methods compete: those of the test split with references, but none whose
-- text the models in use learned from. Of several copies of one text, one that is still there.
create view leaderboard_reports as
select distinct on (reports.preset, reports.text_hash)
    reports.report_id, reports.preset, coalesce(reports.language, 'unknown') as language
from reports
join report_states using (report_id)
where reports.split = 'test'
    and reports.text_hash is not null
    and exists (select from reference_summaries as refs where refs.report_id = reports.report_id)
    and not exists (
        select from corpus_statistics as corpus
        where corpus.report_id = reports.report_id and excluded_by is not null
    )
    and reports.text_hash not in (
        select unnest(array_remove(earlier_texts || text_hash, null))
        from training_reports join reports as learned using (report_id)
    )
order by reports.preset, reports.text_hash, missing, reports.report_id collate "C";
