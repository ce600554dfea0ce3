select * from {{ ref('stg_knowledge') }}
order by path, position
