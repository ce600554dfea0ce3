"""Which reports are of one company, and which of them counts for each year."""
