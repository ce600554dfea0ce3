"""Scores, the leaderboard, the metrics' own evaluation, and what the LLM cost."""
