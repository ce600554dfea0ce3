models:
  - name: reports
    description: One row per report.
    data_tests:
      - grain: {arguments: {columns: [report_id]}}
    columns:
      - name: report_id
        description: The report's path under the reports folder, without the extension.
      - name: path
        description: The file's path under the reports folder.
      - name: status
        description: "`ok`, or `failed` where the file as it now is can't be read."
        data_tests: [{accepted_values: {arguments: {values: [ok, failed]}}}]
      - name: error
        description: Why it failed, and what to do.
      - name: language
        description: ISO 639-1; null where it is in doubt.
      - name: company
        description: The company's name; null where it is in doubt.
      - name: fiscal_year
        description: The year in which the period ends; null where it is in doubt.
      - name: words
        description: The words in the report.
      - name: split
        description: "`train`, `validation` or `test`; null for a report with no references outside the `test` folder."
        data_tests: [{accepted_values: {arguments: {values: [train, validation, test]}}}]
      - name: first_seen_at
        description: When a run first found the file.
      - name: missing
        description: Whether the file is no longer in its folder.
      - name: content_hash
        description: The first 32 hex digits of the file's SHA-256.
      - name: on_leaderboard
        description: Whether it is a test report with references, no copy of another, and never trained on.

  - name: reference_files
    description: One row per file of the references folder.
    data_tests:
      - grain: {arguments: {columns: [path]}}
    columns:
      - name: path
        description: The file's path under the references folder.
      - name: report_id
        description: Its report; null where none matches.
      - name: error
        description: Why it can't be read.
      - name: missing
        description: Whether the file is no longer in its folder.

  - name: summaries
    description: One row per report, preset and method, for the current summary.
    data_tests:
      - grain: {arguments: {columns: [report_id, preset, method]}}
    columns:
      - name: report_id
        description: The report's path under the reports folder, without the extension.
        data_tests: [{relationships: {arguments: {to: ref('reports'), field: report_id}}}]
      - name: preset
        description: The purpose and length rule; `report` for annual reports.
      - name: method
        description: The summarizing method.
      - name: is_default
        description: Whether it is the one in the `summaries` folder.
      - name: text
        description: "The whole summary: its passages, joined."
      - name: words
        description: The words in `text`.
      - name: run_id
        description: The Dagster run that made it.
      - name: published_at
        description: When it was made.

  - name: summary_history
    description: One row per summary, ever.
    data_tests:
      - grain: {arguments: {columns: [report_id, preset, method, published_at]}}
    columns:
      - name: report_id
        description: The report's path under the reports folder, without the extension.
      - name: preset
        description: The purpose and length rule; `report` for annual reports.
      - name: method
        description: The summarizing method.
      - name: is_default
        description: Whether it is the one in the `summaries` folder.
      - name: text
        description: "The whole summary: its passages, joined."
      - name: words
        description: The words in `text`.
      - name: run_id
        description: The Dagster run that made it.
      - name: published_at
        description: When it was made.
      - name: replaced_at
        description: When another took its place; null for the current one.

  - name: passages
    description: One row per passage of a current summary.
    data_tests:
      - grain: {arguments: {columns: [report_id, preset, method, position]}}
    columns:
      - name: report_id
        description: The report's path under the reports folder, without the extension.
      - name: preset
        description: The purpose and length rule; `report` for annual reports.
      - name: method
        description: The summarizing method.
      - name: position
        description: Its place in the summary, counted from 1.
      - name: page
        description: The PDF page, counted from 1; null where the format has no pages.
      - name: section
        description: The heading under which it stands in the report.
      - name: text
        description: The passage, a heading, paragraph or list item a line.

  - name: scores
    description: One row per current summary and metric, for reports with references.
    data_tests:
      - grain: {arguments: {columns: [report_id, preset, method, metric]}}
    columns:
      - name: report_id
        description: The report's path under the reports folder, without the extension.
      - name: preset
        description: The purpose and length rule; `report` for annual reports.
      - name: method
        description: The summarizing method.
      - name: split
        description: "`train`, `validation` or `test`; null for a report with no references outside the `test` folder."
        data_tests: [not_null]
      - name: metric
        description: The metric's name.
      - name: value
        description: The score, from 0 to 1.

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

  - name: retrieval_scores
    description: One row per report with references, for its retrieved chunks.
    data_tests:
      - grain: {arguments: {columns: [report_id]}}
    columns:
      - name: report_id
        description: The report's path under the reports folder, without the extension.
      - name: split
        description: "`train`, `validation` or `test`; null for a report with no references outside the `test` folder."
      - name: k
        description: How many chunks were asked for.
      - name: precision_at_k
        description: The share of them that a reference quotes.
      - name: reciprocal_rank
        description: One over the rank of the first such chunk. Its mean is MRR.
      - name: ndcg
        description: Normalized discounted cumulative gain.

  - name: key_figures
    description: One row per report and statutory figure.
    data_tests:
      - grain: {arguments: {columns: [report_id, figure]}}
    columns:
      - name: report_id
        description: The report's path under the reports folder, without the extension.
      - name: company
        description: The company's name; null where it is in doubt.
      - name: fiscal_year
        description: The year in which the period ends; null where it is in doubt.
      - name: figure
        description: "`revenue`, `net_profit`, `eps` or `dividend_per_share`."
      - name: value
        description: This year's, in whole currency units, negative for a loss; null where not found.
      - name: prior
        description: The prior year's.
      - name: currency
        description: ISO 4217.
      - name: page
        description: The PDF page, counted from 1; null where the format has no pages.
      - name: label
        description: The row's label as printed.

  - name: warnings
    description: One row per report and kind of warning.
    data_tests:
      - grain: {arguments: {columns: [report_id, kind]}}
    columns:
      - name: report_id
        description: The report's path under the reports folder, without the extension.
      - name: company
        description: The company's name; null where it is in doubt.
      - name: fiscal_year
        description: The year in which the period ends; null where it is in doubt.
      - name: kind
        description: "`going_concern`, `modified_opinion`, `no_narrative` or `ocr`."
      - name: text
        description: The report's own sentence; null for a warning about the summary itself.
      - name: page
        description: The PDF page, counted from 1; null where the format has no pages.

  - name: failures
    description: One row per file, or task for one report, that stands failed.
    data_tests:
      - grain: {arguments: {columns: [task, subject]}}
    columns:
      - name: task
        description: The asset, and the method where it has several.
      - name: subject
        description: The file's path, or the report's id.
      - name: error
        description: What is wrong, and what to do.
      - name: run_id
        description: The Dagster run in which it failed.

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
