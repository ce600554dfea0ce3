"""A summary for people to read. `outline` decides what is shown, the others how."""
