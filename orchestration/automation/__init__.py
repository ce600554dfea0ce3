"""Jobs, sensors and schedules. Dagster loads whatever stands in these modules."""
