sources:
  - name: record
    tables:
      - {name: scores, config: {meta: {assets: [scores]}}}

models:
  - name: stg_scores
    description: One row per current summary and metric.
