"""Turns the assets and their checks into Dagster's definitions."""
