"""Publishes the DuckDB file."""
