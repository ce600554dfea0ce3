name: pragsum
version: "1.0.0"
profile: pragsum

flags:
  send_anonymous_usage_stats: false

# Tables of the record in Postgres, which a build exports as it needs them. A table's `assets` are
# the Dagster assets that write it.
sources:
  +meta:
    external_location: "(from record_{name})"

# Staging stays out of the file, and marts are tables, so that the file stands alone.
# In a mart that is `by_report`, a report's rows depend on that report's rows of its inputs alone,
# so a run replaces only those of the reports that changed. Any other is built whole.
models:
  pragsum:
    +materialized: table
    +persist_docs: {relation: true, columns: true}
    intake:
      staging: {+materialized: ephemeral}
    learning:
      staging: {+materialized: ephemeral}
      report_pages: {+meta: {by_report: true}}
      retrieval_scores: {+meta: {by_report: true}}
    summaries:
      staging: {+materialized: ephemeral}
      brief_passages: {+meta: {by_report: true}}
      claims: {+meta: {by_report: true}}
      key_figures: {+meta: {by_report: true}}
      passages: {+meta: {by_report: true}}
      report_details: {+meta: {by_report: true}}
      summaries: {+meta: {by_report: true}}
      summary_history: {+meta: {by_report: true}}
      warnings: {+meta: {by_report: true}}
    companies:
      changes: {+meta: {by_report: true}}
      company_reports: {+meta: {by_report: true}}
      statement_figures: {+meta: {by_report: true}}
      statement_lines: {+meta: {by_report: true}}
    evaluation:
      staging: {+materialized: ephemeral}
      corpus_statistics: {+meta: {by_report: true}}
      ratings: {+meta: {by_report: true}}
      scores: {+meta: {by_report: true}}
    enrichment:
      staging: {+materialized: ephemeral}
