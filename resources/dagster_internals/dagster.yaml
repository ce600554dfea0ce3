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
# Runs take turns by the home's lock. A queue would add seconds, and a dead run could hold it up.
run_coordinator:
  module: dagster._core.run_coordinator
  class: DefaultRunCoordinator
# An idle sensor ticks thousands of times a day.
retention:
  sensor:
    purge_after_days: {skipped: 1, started: 7, failure: 1, success: 90}
  schedule:
    purge_after_days: {skipped: 30, started: 30, failure: 30, success: 90}
# Nothing uses these two, and each would poll.
auto_materialize:
  enabled: false
  use_sensors: false
freshness:
  enabled: false
