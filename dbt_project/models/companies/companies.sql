select company_id, name, first_year, last_year, reports
from {{ source('record', 'companies') }}
order by company_id
