select
    report_id,
    reports.company,
    reports.fiscal_year,
    warnings.kind,
    warnings.text,
    warnings.page
from {{ ref('stg_warnings') }} as warnings
inner join {{ ref('reports') }} as reports using (report_id)
order by report_id, warnings.kind
