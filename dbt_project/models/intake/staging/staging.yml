sources:
  - name: record
    tables:
      - {name: reports, config: {meta: {assets: [reports, reference_summaries]}}}
      - {name: files, config: {meta: {assets: [reports, reference_summaries]}}}
      - {name: reference_files, config: {meta: {assets: [reference_summaries]}}}
      - {name: task_failures, config: {meta: {assets: [scores]}}}

models:
  - name: stg_reports
    description: One row per report, as the record has it.
  - name: stg_files
    description: One row per file ever seen in the reports or references folder.
  - name: stg_reference_files
    description: One row per reference file.
  - name: stg_task_failures
    description: One row per report and task that stands failed.
