-- Which companies have a going-concern warning?
select company, fiscal_year, page, text
from warnings
where kind = 'going_concern'
order by company, fiscal_year
