select
    entry_id,
    position,
    text
from {{ source('record', 'propositions') }}
