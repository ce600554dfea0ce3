"""Email. A thread is one document: its subject, then each message under its sender and day."""
