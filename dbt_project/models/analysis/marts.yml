models:
  - name: leaderboard
    description: One row per preset, method, language and metric, on the test split alone.
    data_tests:
      - grain: {arguments: {columns: [preset, method, language, metric]}}
    columns:
      - name: preset
        description: The purpose and length rule; `report` for annual reports.
      - name: method
        description: The summarizing method.
      - name: language
        description: The reports' language, or `unknown`.
      - name: metric
        description: The metric's name.
      - name: value
        description: The mean score on the reports that every method summarized.
      - name: reports
        description: How many reports that is.
      - name: failed
        description: The test reports that another method summarized and this one could not.

  - name: rebuilds
    description: One row per materialization of an asset outside the warehouse, ever.
    data_tests:
      - grain: {arguments: {columns: [run_id, asset, finished_at]}}
    columns:
      - name: run_id
        description: The Dagster run that made it.
      - name: asset
        description: The asset's key.
      - name: finished_at
        description: When it finished.
      - name: data_version
        description: A hash of all that the asset then held.
      - name: input_versions
        description: "JSON: the data version of each asset that it read."
      - name: reason
        description: Why it happened, with the number of reports or files for each cause.
        data_tests: [not_null]
      - name: rows_changed
        description: The rows that it wrote.
      - name: seconds
        description: How long it took.
