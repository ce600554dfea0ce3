"""Reports with reference summaries: their ids and splits, and the fictional sample."""
