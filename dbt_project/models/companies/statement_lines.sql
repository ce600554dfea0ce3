select
    report_id,
    statement,
    position,
    label,
    year,
    period_end,
    value,
    currency,
    measure,
    figure,
    is_total,
    is_proved,
    page
from {{ source('record', 'statement_lines') }}
order by report_id, statement, position, year desc
