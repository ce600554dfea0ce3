"""Every use of Dagster beyond its documented API. Nothing outside this folder may make one.

Each has a contract test, and pyproject.toml pins Dagster to the minor version that those pass on.
"""
