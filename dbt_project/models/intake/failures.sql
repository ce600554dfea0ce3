select * from {{ ref('stg_failures') }}
order by task, subject
