-- What does each column mean?
select table_name, column_name, comment from duckdb_columns() where not internal
