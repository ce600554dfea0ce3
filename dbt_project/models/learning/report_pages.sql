-- Not sorted: this is by far the largest table, and a report's rows come together as it is.
select report_id, position, page, part, section, text
from {{ source('record', 'report_pages') }}
