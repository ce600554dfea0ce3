select report_id, topic, position, page, section, text
from {{ source('record', 'brief_passages') }}
order by report_id, position
