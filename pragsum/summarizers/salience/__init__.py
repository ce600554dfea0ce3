"""Which of a source's words a summary would use, and the sentences that cover them best."""
