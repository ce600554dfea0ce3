"""The tasks that score summaries, and the metrics themselves."""

from pragsum.metrics import METRICS
from resources.tasks.summaries import BY_METHOD
from resources.tasks.task import Task

TASKS = (
    Task(
        "scores",
        f"1 {' '.join(METRICS)}",
        rows=("reports", "reference_summaries"),
        rows_under=(BY_METHOD,),
    ),
)
