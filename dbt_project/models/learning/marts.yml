models:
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
