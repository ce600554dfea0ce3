-- Do the methods do worse on long reports? Quarter 1 has the shortest test reports.
with tested as (
    select
        report_id,
        words,
        ntile(4) over (partition by preset, language order by words, report_id) as quarter,
        language
    from reports
    where on_leaderboard
)

select
    preset, language, method, quarter,
    max(words) as longest, count(*) as reports, avg(value) as value
from scores
inner join tested using (report_id)
where metric = 'fns_rouge2' and value is not null
group by preset, language, method, quarter
order by preset, language, method, quarter
