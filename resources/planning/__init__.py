"""Decides which assets have work, without Dagster."""
