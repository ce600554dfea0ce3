"""The sentiment of financial sentences, and what enrichment does for it (RE-FIN, section 4)."""
