sources:
  - name: record
    tables:
      - {name: scores, config: {meta: {assets: [scores]}}}
      - {name: metric_definitions, config: {meta: {assets: [scores]}}}
      - {name: ratings, config: {meta: {assets: [meta_evaluation]}}}
      - {name: meta_evaluation, config: {meta: {assets: [meta_evaluation]}}}
      - {name: corpus_statistics, config: {meta: {assets: [corpus_statistics]}}}
      - {name: rebuilds, config: {meta: {assets: [comparisons, hnsw_index]}}}
      - {name: leaderboard_reports, config: {meta: {assets: [corpus_statistics]}}}
      - {name: snapshots, config: {meta: {assets: [comparisons]}}}
      - {name: standings, config: {meta: {assets: [comparisons]}}}
      - {name: comparisons, config: {meta: {assets: [comparisons]}}}
      - {name: system_files, config: {meta: {assets: [outside_summaries]}}}
      - {name: llm_calls, config: {meta: {assets: [llm_calls]}}}

models:
  - name: stg_scores
    description: One row per current summary and metric.
  - name: stg_metric_definitions
    description: One row per metric that is on.
  - name: stg_ratings
    description: One row per summary, rater and question.
  - name: stg_meta_evaluation
    description: One row per data set, quality, metric and level.
  - name: stg_corpus_statistics
    description: One row per report that has references.
  - name: stg_rebuilds
    description: One row per materialization.
  - name: stg_leaderboard_reports
    description: One row per report on which methods compete.
  - name: stg_snapshots
    description: One row per time that the leaderboard or the models changed.
  - name: stg_standings
    description: One row per snapshot, preset, language, metric and method.
  - name: stg_comparisons
    description: One row per preset, language, metric and pair of methods.
  - name: stg_system_files
    description: One row per readable file of the systems folder.
  - name: stg_llm_calls
    description: One row per call to the LLM.
