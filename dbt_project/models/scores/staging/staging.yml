sources:
  - name: record
    tables:
      - {name: scores, config: {meta: {assets: [scores]}}}
      - {name: metric_definitions, config: {meta: {assets: [scores]}}}
      - {name: ratings, config: {meta: {assets: [meta_evaluation]}}}
      - {name: meta_evaluation, config: {meta: {assets: [meta_evaluation]}}}

models:
  - name: stg_scores
    description: One row per current summary and metric.
  - name: stg_metric_definitions
    description: One row per metric that is on.
  - name: stg_ratings
    description: One row per summary, rater and question.
  - name: stg_meta_evaluation
    description: One row per data set, quality, metric and level.
