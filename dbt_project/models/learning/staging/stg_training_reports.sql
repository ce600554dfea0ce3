select report_id from {{ source('record', 'training_reports') }}
