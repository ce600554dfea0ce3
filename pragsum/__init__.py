"""Short, cited summaries of company annual reports."""
