sources:
  - name: record
    tables:
      - {name: rebuilds, config: {meta: {assets: [scores, hnsw_index]}}}

models:
  - name: stg_rebuilds
    description: One row per materialization.
