"""The DuckDB file that analysts read: how dbt builds it, and how it is queried."""
