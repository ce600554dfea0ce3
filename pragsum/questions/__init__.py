"""Search: what a question asks, of which reports, and which pages answer it."""
