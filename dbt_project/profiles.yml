pragsum:
  target: home
  outputs:
    home:
      type: duckdb
      path: "{{ env_var('PRAGSUM_WAREHOUSE_FILE') }}"
      threads: 1
      config_options:
        autoinstall_known_extensions: false
