models:
  - name: leaderboard
    description: One row per preset, method, language and metric, on the test split alone. If it is empty, `leaderboard_status` says why.
    data_tests:
      - grain: {arguments: {columns: [preset, method, language, metric]}}
    columns:
      - name: preset
        description: The preset, such as `report`.
      - name: method
        description: The summarizing method, or an outside system's name.
      - name: language
        description: The reports' language, or `unknown`.
      - name: metric
        description: The metric's name.
      - name: value
        description: The mean score on the reports that all ranked methods share; null for a method that is not ranked.
      - name: reports
        description: How many reports that is.
      - name: failed
        description: The test reports of which the method has no summary. A metric that doesn't apply is no failure.
      - name: low
        description: The lower end of the value's 95% bootstrap interval; null for one report alone.
      - name: high
        description: The upper end.
      - name: rank
        description: 1 for the best value; null where the metric only describes.
      - name: better
        description: "`higher`, `lower`, or `neither` for a metric that only describes."
      - name: own_value
        description: The mean on every test report for which this method has a score. It is not comparable between methods.
      - name: own_reports
        description: How many reports that is.
      - name: note
        description: Why the method is not ranked, or is ranked on fewer reports than it has.

  - name: leaderboard_status
    description: One row per home, which says why the leaderboard is empty, if it is.
    data_tests:
      - grain: {arguments: {columns: [snapshot_id]}}
    columns:
      - name: snapshot_id
        description: The present leaderboard's number in `leaderboard_history`.
      - name: is_empty
        description: Whether the leaderboard has no rows.
      - name: reason
        description: Why it has none, and what to do about it.
      - name: test_reports
        description: The reports on which methods compete.
      - name: changed_at
        description: When its scores or the models last changed.

  - name: comparisons
    description: One row per preset, language, metric and pair of methods, on the test reports that the two share.
    data_tests:
      - grain: {arguments: {columns: [preset, language, metric, method_a, method_b]}}
    columns:
      - name: preset
        description: The preset, such as `report`.
      - name: language
        description: The reports' language, or `unknown`.
      - name: metric
        description: The metric's name.
      - name: method_a
        description: The method with the better mean; the higher, where the metric only describes.
      - name: method_b
        description: The other method.
      - name: value_a
        description: The mean score of `method_a` on the shared reports.
      - name: value_b
        description: The mean score of `method_b`.
      - name: difference
        description: "`value_a` less `value_b`."
      - name: low
        description: The lower end of the difference's 95% paired bootstrap interval; null for one report alone.
      - name: high
        description: The upper end.
      - name: reports
        description: The reports for which both have a score.
      - name: wins
        description: Those on which `method_a` is ahead.
      - name: losses
        description: Those on which it is behind.
      - name: p_value
        description: "How often chance gives a difference as large, either way: paired approximate randomization, 10,000 rounds, seeded."
      - name: p_one_sided
        description: The same, in favor of `method_a` only. It holds only if you expected that before you saw the scores.
      - name: p_holm
        description: "`p_value`, corrected by Holm's rule for all pairs of this preset, language and metric."
      - name: is_significant
        description: Whether `p_value` is below 0.05.

  - name: leaderboard_history
    description: One row per snapshot, preset, method, language and metric. A snapshot is taken when the test scores or the models change.
    data_tests:
      - grain: {arguments: {columns: [snapshot_id, preset, method, language, metric]}}
    columns:
      - name: snapshot_id
        description: The snapshot's number, which rises with time.
      - name: taken_at
        description: When it was taken.
      - name: run_id
        description: The Dagster run that made it.
      - name: ranker
        description: The id of the ranker then in use.
      - name: embedder
        description: The id of the embedder then in use.
      - name: preset
        description: The preset, such as `report`.
      - name: method
        description: The summarizing method, or an outside system's name.
      - name: language
        description: The reports' language, or `unknown`.
      - name: metric
        description: The metric's name.
      - name: value
        description: The mean score on the reports that all ranked methods share; null for a method that is not ranked.
      - name: low
        description: The lower end of the value's 95% bootstrap interval; null for one report alone.
      - name: high
        description: The upper end.
      - name: reports
        description: How many reports that is.
      - name: report_set
        description: A hash of those reports' ids. Two values with different ones are on different reports.
      - name: is_current
        description: Whether this is the present leaderboard.

  - name: quality_by_model
    description: One row per model that was ever scored, preset, method, language and metric, from its last snapshot.
    data_tests:
      - grain: {arguments: {columns: [model_id, preset, method, language, metric]}}
    columns:
      - name: asset
        description: "`ranker` or `embedder`."
      - name: model_id
        description: The model's id.
      - name: preset
        description: The preset, such as `report`.
      - name: method
        description: The method that it serves, `ranked` or `prototype`, or a variant of it.
      - name: language
        description: The reports' language, or `unknown`.
      - name: metric
        description: The metric's name.
      - name: value
        description: That method's value on the leaderboard.
      - name: low
        description: The lower end of the value's 95% bootstrap interval; null for one report alone.
      - name: high
        description: The upper end.
      - name: reports
        description: How many reports that is on.
      - name: change
        description: The value less that of the model before it; null unless both are on the same reports.
      - name: first_scored_at
        description: When it first stood on the leaderboard.
      - name: is_current
        description: Whether it is on the leaderboard now.

  - name: worst_reports
    description: One row per report and ranked metric, with the default summary's score, worst first.
    data_tests:
      - grain: {arguments: {columns: [report_id, metric]}}
    columns:
      - name: report_id
        description: The report's id.
      - name: metric
        description: The metric's name.
      - name: preset
        description: The preset, such as `report`.
      - name: language
        description: The report's language, or `unknown`.
      - name: company
        description: The company that it is about.
      - name: split
        description: Its split. Scores on `train` flatter a model that learned from it.
      - name: method
        description: The method of its default summary.
      - name: value
        description: That summary's score.
      - name: median
        description: The median score of the preset, language and metric.
      - name: place
        description: 1 for the worst report of the preset, language and metric.
      - name: best_method
        description: The method that scores best on this report.
      - name: best_value
        description: Its score.

  - name: system_files
    description: One row per readable file of the systems folder. The others are in `failures`.
    data_tests:
      - grain: {arguments: {columns: [path]}}
    columns:
      - name: path
        description: The file's path under the systems folder.
      - name: method
        description: The name under which its system is ranked.
      - name: report_id
        description: The report that it summarizes; null if it is left out.
      - name: problem
        description: Why it is left out.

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

  - name: rebuild_costs
    description: One row per run, with what it cost outside the warehouse. `rebuilds` has each asset's part.
    data_tests:
      - grain: {arguments: {columns: [run_id]}}
    columns:
      - name: run_id
        description: The Dagster run.
      - name: finished_at
        description: When its last asset finished.
      - name: cause
        description: Why it rebuilt `reports`, or else the first asset that changed rows.
      - name: assets
        description: How many assets it materialized.
      - name: rows_changed
        description: The rows that they wrote.
      - name: seconds
        description: The time that they took.
      - name: slowest_asset
        description: The one that took longest.
      - name: slowest_seconds
        description: How long that was.
      - name: llm_calls
        description: Its calls to the LLM that the cache did not answer.
      - name: llm_tokens
        description: The tokens that those sent and received.
      - name: llm_cost
        description: Their price; null with no calls, or no prices in the settings.
