"""The tasks that read reports and references."""

from resources.store import files
from resources.tasks.task import Task

READER_VERSION = "1"

TASKS = (
    Task("reports", READER_VERSION, folder="reports"),
    Task(
        "reference_summaries",
        "1",
        whole=("reports",),
        folder="references",
        more_inputs=lambda planner: {"files": files.digest(planner.database)},
    ),
)
