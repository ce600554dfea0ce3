"""The home, its Postgres, the planner and the warehouse. Only `dagster_*` needs Dagster."""
