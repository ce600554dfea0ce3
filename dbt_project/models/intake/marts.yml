models:
  - name: reports
    description: One row per report.
    data_tests:
      - grain: {arguments: {columns: [report_id]}}
    columns:
      - name: report_id
        description: The path at which it was first seen, without the extension; `ID#KEY` in a file of several.
      - name: path
        description: The file's present path under the reports folder.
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
      - name: period_end
        description: The period's last day, from the home's `reports.csv` or else the report; null where it is in doubt.
      - name: words
        description: The words in the report.
      - name: preset
        description: The preset of its folder.
      - name: split
        description: "`train`, `validation` or `test`; null for a report with no references outside the `test` folder."
        data_tests: [{accepted_values: {arguments: {values: [train, validation, test]}}}]
      - name: first_seen_at
        description: When a run first found the file.
      - name: missing
        description: Whether the file is no longer in its folder, or the document in its file.
      - name: aliases
        description: The paths of other files with the same content.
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

  - name: failures
    description: One row per current failure of a file, or of a task for one report.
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
