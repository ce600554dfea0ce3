"""A home's Dagster instance: its runs, its daemon and its cluster."""
