"""The ranker: reads a report as a sequence of sentences, and picks whole passages."""
