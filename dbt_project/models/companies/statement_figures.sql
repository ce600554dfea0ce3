select report_id, figure, value, prior, currency, page, label, missing
from {{ source('record', 'statement_figures') }}
order by report_id, figure
