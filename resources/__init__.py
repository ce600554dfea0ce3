"""The home, its Postgres, the planner and the warehouse. Only `dagster_wrappers` needs Dagster."""
