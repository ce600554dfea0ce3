-- Which method is best in English?
select method, value, reports from leaderboard
where metric = 'fns_rouge2' and language = 'en' order by value desc
