pragsum:
  target: home
  outputs:
    home:
      type: duckdb
      # Under the folder in which dbt runs. A build attaches its file under this name.
      path: metrics.duckdb
      threads: 1
      config_options:
        autoinstall_known_extensions: false
