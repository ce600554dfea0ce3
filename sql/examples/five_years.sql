-- How did a company do over its last five years? This takes the one with the most reports.
with chosen as (select company_id from companies order by reports desc, company_id limit 1)

select
    company,
    fiscal_year,
    currency,
    revenue,
    revenue_growth,
    net_profit,
    free_cash_flow,
    net_debt,
    count(*) filter (where kind = 'new_risk') as new_risks,
    count(*) filter (where kind = 'new_warning') as new_warnings
from (
    from financials inner join chosen using (company_id)
    where is_counted order by fiscal_year desc limit 5
)
left join (select report_id, kind from changes) using (report_id)
group by all
order by fiscal_year
