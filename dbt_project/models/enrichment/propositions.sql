select * from {{ ref('stg_propositions') }}
order by entry_id, position
