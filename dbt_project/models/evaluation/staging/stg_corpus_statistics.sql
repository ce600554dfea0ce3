select * exclude (text_hash, references_hash) from {{ source('record', 'corpus_statistics') }}
