"""Risks that one report states and another does not."""
