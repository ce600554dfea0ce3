-- Who burns cash, and how long does it last? The last row counts the companies that can't be judged.
select * from (
    select company, fiscal_year, currency, free_cash_flow, cash, round(months_of_cash, 1) as months
    from financials where is_latest and free_cash_flow < 0
    union all by name
    select count(*) as not_judged from financials where is_latest and free_cash_flow is null
)
order by not_judged nulls first, months, company
