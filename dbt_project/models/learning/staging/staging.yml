sources:
  - name: record
    tables:
      - {name: retrieval_scores, config: {meta: {assets: [retrieved_chunks]}}}
      - {name: ranker_retrieval, config: {meta: {assets: [ranker_retrieval]}}}
      - {name: model_history, config: {meta: {assets: [embedder, prototype, ranker]}}}
      - {name: study_results, config: {meta: {assets: [labelled_chunks]}}}

models:
  - name: stg_retrieval_scores
    description: One row per report with references.
  - name: stg_ranker_retrieval
    description: One row per report with references.
  - name: stg_model_decisions
    description: One row per decision about a model.
  - name: stg_study_results
    description: One row per run of the retrieval study and trial.
