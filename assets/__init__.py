"""The assets, in a folder for each subject. They are free of Dagster.

The planner imports every module of these folders, so a module imports what is slow to load only
in the function that needs it.
"""
