"""Chunks, the models that learn from them, and the indexes for search."""
