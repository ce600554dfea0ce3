sources:
  - name: record
    description: Tables of the record in Postgres, which each build first exports to Parquet.
    config:
      meta:
        external_location: "read_parquet('scratch/{name}.parquet')"
    # `assets` are the Dagster assets that write the table.
    tables:
      - {name: reports, config: {meta: {assets: [reports, reference_summaries]}}}
      - {name: files, config: {meta: {assets: [reports, reference_summaries]}}}
      - {name: reference_files, config: {meta: {assets: [reference_summaries]}}}
      - {name: training_reports, config: {meta: {assets: [embedder, prototype, ranker]}}}
      - {name: retrieval_scores, config: {meta: {assets: [retrieved_chunks]}}}
      - {name: key_figures, config: {meta: {assets: [key_figures]}}}
      - {name: warnings, config: {meta: {assets: [key_figures, summaries]}}}
      - {name: summaries, config: {meta: {assets: [summaries]}}}
      - {name: passages, config: {meta: {assets: [summaries]}}}
      - {name: scores, config: {meta: {assets: [scores]}}}
      - {name: task_failures, config: {meta: {assets: [scores]}}}
      # Every asset writes here; all the others come before these two.
      - {name: rebuilds, config: {meta: {assets: [scores, hnsw_index]}}}
