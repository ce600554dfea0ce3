select
    report_id,
    placed.company_id,
    reports.fiscal_year,
    placed.is_counted,
    placed.previous_report_id
from {{ source('record', 'company_reports') }} as placed
inner join {{ ref('reports') }} as reports using (report_id)
order by placed.company_id, reports.fiscal_year, report_id
