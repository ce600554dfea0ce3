models:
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
