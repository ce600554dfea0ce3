sources:
  - name: record
    tables:
      - {name: retrieval_scores, config: {meta: {assets: [retrieved_chunks]}}}
      - {name: training_reports, config: {meta: {assets: [embedder, prototype, ranker]}}}

models:
  - name: stg_retrieval_scores
    description: One row per report with references.
  - name: stg_training_reports
    description: One row per report that a model in use learned from.
