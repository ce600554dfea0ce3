"""Dagster assets, a file for each stage: read, call `pragsum`, write, describe."""
