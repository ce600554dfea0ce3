name: pragsum
version: "1.0.0"
profile: pragsum

flags:
  send_anonymous_usage_stats: false

# Tables of the record in Postgres, which each build first exports to Parquet. A table's `assets`
# are the Dagster assets that write it.
sources:
  +meta:
    external_location: "read_parquet('scratch/{name}.parquet')"

# Staging stays out of the file, and marts are tables, so that the file stands alone.
models:
  pragsum:
    +materialized: table
    +persist_docs: {relation: true, columns: true}
    intake: {staging: {+materialized: ephemeral}}
    learning: {staging: {+materialized: ephemeral}}
    summaries: {staging: {+materialized: ephemeral}}
    evaluation: {staging: {+materialized: ephemeral}}
    enrichment: {staging: {+materialized: ephemeral}}
