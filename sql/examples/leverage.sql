-- Who owes more than it has in cash? The last row counts the companies that can't be judged.
select * from (
    select company, fiscal_year, currency, net_debt, equity, round(debt_to_equity, 2) as debt_to_equity
    from financials where is_latest and net_debt > 0
    union all by name
    select count(*) as not_judged from financials where is_latest and net_debt is null
)
order by not_judged nulls first, equity > 0, debt_to_equity desc, company
