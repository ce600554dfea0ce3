models:
  - name: retrieval_scores
    description: One row per report with references, for the chunks that each of the two retrievers puts first.
    data_tests:
      - grain: {arguments: {columns: [report_id]}}
    columns:
      - name: report_id
        description: The report's id.
      - name: split
        description: "`train`, `validation` or `test`; null for a report with no references outside the `test` folder."
      - name: k
        description: How many chunks were asked for.
      - name: precision_at_k
        description: The share of the prototype's chunks that a reference quotes.
      - name: reciprocal_rank
        description: One over the rank of the first such chunk. Its mean is MRR.
      - name: ndcg
        description: Normalized discounted cumulative gain.
      - name: ranker_precision_at_k
        description: The share of the ranker's chunks that a reference quotes.
      - name: ranker_reciprocal_rank
        description: The ranker's reciprocal rank.
      - name: ranker_ndcg
        description: The ranker's NDCG.

  - name: models
    description: One row per decision to put a model in use or not, ever.
    data_tests:
      - grain: {arguments: {columns: [decision_id]}}
    columns:
      - name: decision_id
        description: Counts from 1, in the order of time.
      - name: asset
        description: "`ranker`, which serves the method `ranked`, or `embedder`, which with its prototype serves `prototype` and search."
      - name: model_id
        description: The model's folder under the home's `models`; null where nothing was trained.
      - name: prototype_id
        description: The embedder's prototype.
      - name: decision
        description: "`started` (the model that the settings name), `promoted`, `rejected`, `restored` (by a rollback) or `untrained`."
      - name: reason
        description: Why, in words.
      - name: asked_by
        description: "`run`, `retrain`, `schedule` or `rollback`."
      - name: training_reports
        description: How many of this home's reports the model learned from.
      - name: references_version
        description: A hash of the training and validation reports and their references at the time.
      - name: validation_reports
        description: How many it was judged on.
      - name: score
        description: Its summaries' mean `fns_rouge2` on them.
      - name: score_in_use
        description: The same for the model that was in use.
      - name: p_value
        description: The two-sided p-value of the difference, by paired approximate randomization.
      - name: run_id
        description: The Dagster run; null for a rollback.
      - name: decided_at
        description: When it was decided.
      - name: in_use_from
        description: When the model was put in use; null if it was not.
      - name: in_use_until
        description: When the model was replaced; null while it is in use.
      - name: is_in_use
        description: Whether this decision stands now.

  - name: retrieval_study
    description: One row per run of `pragsum study` and trial.
    data_tests:
      - grain: {arguments: {columns: [run_id, position]}}
    columns:
      - name: run_id
        description: The Dagster run.
      - name: position
        description: The trial's place in the study, from 1.
      - name: factor
        description: "`split references`, `cleaning`, `chunking`, `chunk size`, `embedder` or `retriever`."
      - name: value
        description: What the factor is set to.
      - name: split_references
        description: Whether references were chunked before they were averaged.
      - name: cleaning
        description: Whether text was cut down to plain ASCII before it was embedded.
      - name: chunking
        description: "`recursive`, `fixed`, `sentence` or `semantic`."
      - name: chunk_size
        description: In characters. Sentence and semantic chunks don't go by it.
      - name: k
        description: How many chunks were retrieved.
      - name: embedder
        description: "`base`, which the settings name, `tuned` from it for the study, or `ranker` for the ranker's own."
      - name: precision_at_k
        description: The mean share of retrieved chunks that a reference quotes.
      - name: reciprocal_rank
        description: MRR.
      - name: ndcg
        description: The mean NDCG.
      - name: training_reports
        description: How many reports the prototypes and the tuned embedder learned from.
      - name: split
        description: The split that was judged on.
      - name: reports
        description: How many of its reports.
      - name: finished_at
        description: When the study ended.
      - name: is_latest
        description: Whether it is of the latest study.
