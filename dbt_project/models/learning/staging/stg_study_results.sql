select * from {{ source('record', 'study_results') }}
