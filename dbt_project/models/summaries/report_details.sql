select report_id, detail, value, page, text
from {{ source('record', 'report_details') }}
order by report_id, detail
