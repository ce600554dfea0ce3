"""Runs on several machines: Dagster's Celery executor, with Redis between them."""
