"""The record in Postgres: all SQL text, in a module for each subject."""
