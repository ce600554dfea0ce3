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
      settings:
        # These take seconds over the summaries' text, which zstd packs sooner and smaller.
        disabled_compression_methods: "fsst,dict_fsst,dictionary"
