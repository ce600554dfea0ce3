select * from {{ source('record', 'ranker_retrieval') }}
