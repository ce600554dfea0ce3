select
    folder,
    path,
    file_hash,
    error,
    missing,
    run_id
from {{ source('record', 'files') }}
