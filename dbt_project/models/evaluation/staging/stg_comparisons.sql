select * from {{ source('record', 'comparisons') }}
