pragsum:
  target: home
  outputs:
    home:
      type: duckdb
      # Under the folder in which dbt runs. The file is moved once it has passed its tests.
      path: scratch/metrics.duckdb
      threads: 1
      config_options:
        autoinstall_known_extensions: false
        # Every DuckDB 1.x client can open this format, which takes more space for long text.
        storage_compatibility_version: v1.0.0
