models:
  - name: llm_calls
    description: One row per call to the LLM, ever, and per answer from its cache.
    data_tests:
      - grain: {arguments: {columns: [call_id]}}
    columns:
      - name: call_id
        description: The call's own id.
      - name: called_at
        description: When it was sent.
      - name: run_id
        description: The Dagster run; null for a command such as `summarize --home`.
      - name: report_id
        description: The report that it was for; null where it was for none of the home's.
      - name: purpose
        description: What was asked for, such as `summary`, `rewrite`, `metadata` or `judge`.
      - name: model
        description: The model's name.
      - name: prompt_tokens
        description: Tokens sent; 0 for an answer from the cache, or an error.
      - name: completion_tokens
        description: Tokens received, a reasoning model's thoughts among them.
      - name: estimated
        description: Whether the counts are estimates, as the server gave none.
      - name: cost
        description: By `llm.input_price` and `llm.output_price` at the time; null without them.
      - name: cached
        description: Whether the cache answered, so that nothing was sent.
      - name: outcome
        description: >-
          `ok`; what was wrong with the reply, such as `cut off`, `empty`, `refused` or
          `prompt truncated`; `too long` or `failed` for an error; `interrupted` after a crash.
      - name: seconds
        description: How long the answer took.
