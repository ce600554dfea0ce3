sources:
  - name: record
    tables:
      - {name: summaries, config: {meta: {assets: [summaries, outside_summaries]}}}
      - {name: passages, config: {meta: {assets: [summaries, outside_summaries]}}}
      - {name: key_figures, config: {meta: {assets: [key_figures]}}}
      - {name: warnings, config: {meta: {assets: [key_figures, summaries]}}}
      - {name: claims, config: {meta: {assets: [summaries]}}}

models:
  - name: stg_claims
    description: One row per checked sentence of a current summary.
  - name: stg_summaries
    description: One row per summary, ever.
  - name: stg_passages
    description: One row per passage of a current summary.
  - name: stg_key_figures
    description: One row per report and figure.
  - name: stg_warnings
    description: One row per report and kind of warning.
