"""Formats whose text flows, HTML and Word: from styled paragraphs and tables to blocks."""
