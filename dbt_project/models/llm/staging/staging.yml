sources:
  - name: record
    tables:
      - {name: llm_calls, config: {meta: {assets: [llm_calls]}}}

models:
  - name: stg_llm_calls
    description: One row per call to the LLM.
