select
    entry_id,
    path,
    position,
    nullif(term, '') as term,
    text,
    language
from {{ source('record', 'knowledge') }}
