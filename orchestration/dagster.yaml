# Copied into each home's private state whenever a command needs Dagster.
storage:
  postgres:
    postgres_url:
      env: PRAGSUM_DAGSTER_STORAGE
# Capturing a step's output would swallow the progress bars. Its events are still kept.
compute_logs:
  module: dagster._core.storage.noop_compute_log_manager
  class: NoOpComputeLogManager
telemetry:
  enabled: false
nux:
  enabled: false
