models:
  - name: scores
    description: One row per current summary and metric.
    data_tests:
      - grain: {arguments: {columns: [report_id, preset, method, metric]}}
    columns:
      - name: report_id
        description: The report's id.
      - name: preset
        description: The preset, such as `report`.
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

  - name: ratings
    description: One row per rated summary, rater and question, from `pragsum ratings import`.
    data_tests:
      - grain: {arguments: {columns: [report_id, preset, method, published_at, rater, question]}}
    columns:
      - name: report_id
        description: The report's id.
      - name: preset
        description: The preset, such as `report`.
      - name: method
        description: The summarizing method, which the rater did not see.
      - name: published_at
        description: When the rated summary was made, as in `summary_history`.
      - name: is_current
        description: False once the rated summary has been replaced.
      - name: summary
        description: The very text that was rated.
      - name: rater
        description: Who rated it.
      - name: question
        description: "`grammar`, `coherence`, `correctness`, `style` or `use`."
      - name: rating
        description: From 1, very poor, to 5, very good.
      - name: comment
        description: The rater's comment on the summary.
      - name: imported_at
        description: When the rating was imported or last changed.

  - name: meta_evaluation
    description: One row per data set of ratings, rated quality, metric and level.
    data_tests:
      - grain: {arguments: {columns: [dataset, quality, metric, level]}}
    columns:
      - name: dataset
        description: A file of the ratings folder, without its extension; or `imported/PRESET`.
      - name: quality
        description: What people rated. A summary's rating is the mean of its raters'.
      - name: metric
        description: A metric, or another rater whose scores are stored beside the ratings.
      - name: level
        description: "`document`: among each document's summaries, then averaged. `system`: among the systems' means."
      - name: spearman
        description: Spearman's rho, with its sign.
      - name: spearman_low
        description: The lower end of its 95% bootstrap interval.
      - name: spearman_high
        description: The upper end.
      - name: kendall
        description: Kendall's tau-b, with its sign.
      - name: kendall_low
        description: The lower end of its 95% bootstrap interval.
      - name: kendall_high
        description: The upper end.
      - name: documents
        description: The documents that count. At the level `document`, one whose summaries all tie doesn't.
      - name: systems
        description: The systems that count.
      - name: summaries
        description: The summaries that count.
      - name: reason
        description: Why the correlations, or their intervals, are null.
