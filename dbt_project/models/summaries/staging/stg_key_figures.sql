select
    report_id,
    figure,
    value,
    prior,
    currency,
    page,
    label
from {{ source('record', 'key_figures') }}
