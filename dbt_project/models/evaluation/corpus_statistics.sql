select
    corpus.report_id,
    reports.preset,
    reports.language,
    corpus.words,
    corpus.sentences,
    corpus.reference_words,
    corpus.reference_sentences,
    corpus.compression,
    corpus.coverage,
    corpus.density,
    corpus.bigram_overlap,
    corpus.is_extractive,
    corpus.excluded_by
from {{ ref('stg_corpus_statistics') }} as corpus
inner join {{ ref('reports') }} as reports using (report_id)
order by corpus.report_id
