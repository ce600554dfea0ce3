select * rename (examples_version as references_version)
from {{ source('record', 'model_history') }}
