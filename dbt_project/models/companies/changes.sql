select
    placed.company_id,
    report_id,
    pairs.previous_report_id,
    placed.fiscal_year,
    changes.position,
    changes.kind,
    changes.text,
    changes.old_page,
    changes.new_page,
    changes.subject,
    changes.old_value,
    changes.new_value,
    changes.currency,
    changes.is_split,
    nullif(changes.quotation, '') as quotation
from {{ source('record', 'changes') }} as changes
inner join {{ source('record', 'compared_reports') }} as pairs using (report_id)
inner join {{ ref('company_reports') }} as placed using (report_id)
where placed.is_counted
order by placed.company_id, placed.fiscal_year, changes.position
