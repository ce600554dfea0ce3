-- Which companies swung to a loss?
select company, fiscal_year, prior, value, currency, page
from key_figures
where figure = 'net_profit' and prior > 0 and value < 0
order by company, fiscal_year
