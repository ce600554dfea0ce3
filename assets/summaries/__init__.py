"""Key figures and summaries."""
