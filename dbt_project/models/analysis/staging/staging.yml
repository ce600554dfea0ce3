sources:
  - name: record
    tables:
      - {name: rebuilds, config: {meta: {assets: [comparisons, hnsw_index]}}}
      - {name: leaderboard_reports, config: {meta: {assets: [corpus_statistics]}}}
      - {name: snapshots, config: {meta: {assets: [comparisons]}}}
      - {name: standings, config: {meta: {assets: [comparisons]}}}
      - {name: comparisons, config: {meta: {assets: [comparisons]}}}
      - {name: system_files, config: {meta: {assets: [outside_summaries]}}}

models:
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
