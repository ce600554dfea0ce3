"""Reads a home's reports and reference summaries."""
