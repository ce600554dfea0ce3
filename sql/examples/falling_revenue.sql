-- Whose revenue fell in its latest year? The last row counts the companies that can't be judged.
select * from (
    select
        company, fiscal_year, currency, prior_revenue, revenue,
        round(100 * revenue_growth, 1) as percent
    from financials where is_latest and revenue_growth < 0
    union all by name
    select count(*) as not_judged from financials where is_latest and revenue_growth is null
)
order by not_judged nulls first, percent, company
