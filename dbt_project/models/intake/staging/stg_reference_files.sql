select
    path,
    report_id,
    error,
    missing
from {{ source('record', 'reference_files') }}
