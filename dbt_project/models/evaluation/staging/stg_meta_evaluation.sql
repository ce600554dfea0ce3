select * from {{ source('record', 'meta_evaluation') }}
