"""Companies over time: whose each report is, and what changed since the one before."""
