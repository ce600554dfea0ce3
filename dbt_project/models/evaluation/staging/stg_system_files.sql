select * from {{ source('record', 'system_files') }}
