"""The folders that a home reads, and which report each file belongs to."""
