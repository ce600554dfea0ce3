-- Whose warnings are new? The latest year first.
select name, fiscal_year, subject as warning, new_page as page, quotation
from changes
inner join companies using (company_id)
where kind = 'new_warning'
order by fiscal_year desc, name, position
