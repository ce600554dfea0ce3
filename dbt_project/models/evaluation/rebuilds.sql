select * from {{ ref('stg_rebuilds') }}
order by finished_at
