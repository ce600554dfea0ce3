select
    metric,
    family,
    better,
    needs,
    description
from {{ source('record', 'metric_definitions') }}
