select
    report_id,
    reports.company,
    reports.fiscal_year,
    figures.figure,
    figures.value,
    figures.prior,
    figures.currency,
    figures.page,
    figures.label
from {{ ref('stg_key_figures') }} as figures
inner join {{ ref('reports') }} as reports using (report_id)
order by report_id, figures.figure
