select * from {{ ref('stg_reference_files') }}
order by path
