"""The queries of the record in Postgres, and of the warehouse, in a module for each subject."""
