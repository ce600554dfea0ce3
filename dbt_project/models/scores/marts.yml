models:
  - name: scores
    description: One row per current summary and metric.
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
        data_tests:
          - not_null: {config: {where: "metric = 'rouge1' and value is not null"}}
      - name: metric
        description: The metric's name, as in `metric_definitions`.
      - name: value
        description: The score; null where the metric doesn't apply, or its model failed.
      - name: reason
        description: Why the value is null.
      - name: note
        description: How a model's or an LLM's value came about, such as the model, windows or sampling.

  - name: metric_definitions
    description: One row per metric that is on.
    data_tests:
      - grain: {arguments: {columns: [metric]}}
    columns:
      - name: metric
        description: The metric's name.
      - name: family
        description: The group of metrics that it is computed with.
      - name: better
        description: Which values are better, `higher` or `lower`; `neither` where it only describes.
      - name: needs
        description: "What the summary is compared with: `references`, `source`, or `summary` for nothing but itself."
      - name: description
        description: What it measures.
