select * from {{ source('record', 'standings') }}
