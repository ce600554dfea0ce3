name: pragsum
version: "1.0.0"
profile: pragsum

flags:
  send_anonymous_usage_stats: false

models:
  pragsum:
    # Staging stays out of the file, and marts are tables, so that the file stands alone.
    staging:
      +materialized: ephemeral
    marts:
      +materialized: table
      +persist_docs: {relation: true, columns: true}
