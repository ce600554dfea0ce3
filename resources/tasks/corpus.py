"""The tasks that describe and filter a corpus."""

from resources.tasks.task import Task

MEASURES = Task(
    "corpus_statistics/measures",
    "1",
    ("summaries.presets",),
    rows=("reports", "reference_summaries"),
    more_inputs=lambda planner: {"corpus.measure_reports": planner.settings.corpus.reads_reports},
)
FILTERS = Task(
    "corpus_statistics/filters",
    "1",
    whole=(MEASURES.name,),
    more_inputs=lambda planner: {
        f"corpus.{key}": value for key, value in planner.settings.corpus.model_dump().items()
    },
)

TASKS = (MEASURES, FILTERS)
