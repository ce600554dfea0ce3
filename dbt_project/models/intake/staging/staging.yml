sources:
  - name: record
    tables:
      - {name: report_listing, config: {meta: {assets: [reports, reference_summaries]}}}
      - {name: reference_files, config: {meta: {assets: [reference_summaries]}}}
      - {name: standing_failures, config: {meta: {assets: [reports, reference_summaries, scores]}}}

models:
  - name: stg_reports
    description: One row per report, with its file's state.
  - name: stg_reference_files
    description: One row per reference file.
  - name: stg_failures
    description: One row per current failure of a file, or of a task for one report.
