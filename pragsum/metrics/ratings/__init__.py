"""People's ratings of summaries, and how well the metrics agree with them."""
