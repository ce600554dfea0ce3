-- Do the methods do worse on long reports? Quarter 1 has the shortest test reports.
with tested as (
    select
        scores.*,
        language,
        words,
        ntile(4) over (
            partition by scores.preset, language, method order by words, report_id
        ) as quarter
    from scores
    inner join reports using (report_id)
    where on_leaderboard and metric = 'fns_rouge2' and value is not null
)

select
    preset, language, method, quarter,
    max(words) as longest, count(*) as reports, avg(value) as value
from tested
group by preset, language, method, quarter
order by preset, language, method, quarter
