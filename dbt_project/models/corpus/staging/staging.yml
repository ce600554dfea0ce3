sources:
  - name: record
    tables:
      - {name: corpus_statistics, config: {meta: {assets: [corpus_statistics]}}}

models:
  - name: stg_corpus_statistics
    description: One row per report that has references.
