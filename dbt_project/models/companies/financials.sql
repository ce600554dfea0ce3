{% set amounts = [
    'revenue', 'operating_profit', 'pretax_profit', 'net_profit', 'operating_cash_flow', 'capex',
    'cash', 'debt', 'total_assets', 'equity'
] %}
{% set per_share = ['eps', 'dividend_per_share'] %}

with figures as (
    select
        report_id,
        {% for name in amounts + per_share %}
        max(value) filter (where figure = '{{ name }}') as {{ name }},
        max(prior) filter (where figure = '{{ name }}') as prior_{{ name }},
        {% endfor %}
        {% for name in per_share %}
        max(currency) filter (where figure = '{{ name }}') as {{ name }}_currency,
        {% endfor %}
        min(currency) filter (where figure in ('{{ amounts | join("', '") }}')) as currency,
        count(distinct currency) filter (where figure in ('{{ amounts | join("', '") }}'))
            as currencies,
        -- A company that has none has zero. One whose figure was not found stays unknown.
        {% for name in ['debt', 'capex'] %}
        max(case when missing = 'none' then 0 else value end) filter (where figure = '{{ name }}')
            as known_{{ name }},
        {% endfor %}
    from {{ ref('statement_figures') }}
    group by report_id
),

judged as (
    select
        *,
        -- A bank's, an insurer's or a fund's debt and cash are its stock in trade.
        industry is null and currencies = 1 as has_ratios,
        abs(coalesce(weeks, 52) - coalesce(prior_weeks, 52)) <= 1 as has_like_years
    from {{ source('record', 'statements') }}
    inner join figures using (report_id)
)

select
    report_id,
    placed.company_id,
    reports.company,
    reports.fiscal_year,
    reports.period_end,
    coalesce(placed.is_counted, false) as is_counted,
    -- An annual report with no name or no year stands alone, so that a screen still sees it.
    case
        when placed.company_id is null or reports.fiscal_year is null then is_annual
        else placed.is_counted and reports.fiscal_year = companies.last_year
    end as is_latest,
    is_annual,
    industry,
    weeks,
    prior_weeks,
    net_profit_includes_minorities,
    currency,
    {% for name in amounts + per_share %}
    {{ name }},
    prior_{{ name }},
    {% endfor %}
    {% for name in per_share %}
    {{ name }}_currency,
    {% endfor %}
    {% for name in ['revenue', 'net_profit', 'eps'] %}
    case
        when has_like_years and prior_{{ name }} > 0 and {{ name }} >= 0
            then {{ name }} / prior_{{ name }} - 1
    end as {{ name }}_growth,
    {% endfor %}
    -- A result of many times the revenue says only that there is hardly any revenue.
    {% for kind in ['operating', 'net'] %}
    case
        when has_ratios and revenue > 0 and abs({{ kind }}_profit) <= 10 * revenue
            then {{ kind }}_profit / revenue
    end as {{ kind }}_margin,
    {% endfor %}
    case when has_ratios then operating_cash_flow - known_capex end as free_cash_flow,
    case when has_ratios then known_debt - cash end as net_debt,
    case when has_ratios and equity > 0 then known_debt / equity end as debt_to_equity,
    case
        when free_cash_flow < 0 and cash >= 0
            then cash / -free_cash_flow * 12 * coalesce(weeks, 52) / 52
    end as months_of_cash
from judged
inner join {{ ref('reports') }} as reports using (report_id)
left join {{ ref('company_reports') }} as placed using (report_id)
left join {{ ref('companies') }} as companies on companies.company_id = placed.company_id
order by reports.company, reports.fiscal_year, report_id
