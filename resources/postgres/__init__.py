"""A home's Postgres: the private server, connections and the schema."""
