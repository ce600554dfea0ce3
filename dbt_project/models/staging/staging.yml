# Their columns are described, and tested, in the marts that they become.
models:
  - name: stg_reports
    description: One row per report, as the record has it.
  - name: stg_files
    description: One row per file ever seen in the reports or references folder.
  - name: stg_reference_files
    description: One row per reference file.
  - name: stg_retrieval_scores
    description: One row per report with references.
  - name: stg_key_figures
    description: One row per report and figure.
  - name: stg_warnings
    description: One row per report and kind of warning.
  - name: stg_summaries
    description: One row per summary, ever.
  - name: stg_passages
    description: One row per passage of a current summary.
  - name: stg_scores
    description: One row per current summary and metric.
  - name: stg_task_failures
    description: One row per report and task that stands failed.
  - name: stg_rebuilds
    description: One row per materialization.
  - name: stg_training_reports
    description: One row per report that a model in use learned from.
