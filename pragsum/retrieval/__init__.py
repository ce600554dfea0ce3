"""Prototype-as-query retrieval: chunks, labels, embedders, their training, and search."""
