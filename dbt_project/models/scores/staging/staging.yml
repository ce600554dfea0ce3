sources:
  - name: record
    tables:
      - {name: scores, config: {meta: {assets: [scores]}}}
      - {name: metric_definitions, config: {meta: {assets: [scores]}}}

models:
  - name: stg_scores
    description: One row per current summary and metric.
  - name: stg_metric_definitions
    description: One row per metric that is on.
