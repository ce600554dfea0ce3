"""The knowledge base, and the sentiment experiments that use it."""
