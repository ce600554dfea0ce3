"""Comparing methods: the leaderboard, other systems, and the dashboard."""
