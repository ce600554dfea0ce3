"""The tasks that score summaries, and the metrics themselves."""

from typing import TYPE_CHECKING

from pragsum.metrics.recipes import DEFAULT_GROUP, Group, chosen_metrics, costly_groups
from pragsum.metrics.registry import METRICS
from resources.hashing import hash_value
from resources.tasks.analysis import BY_SYSTEM
from resources.tasks.summaries import BY_METHOD
from resources.tasks.task import Task

if TYPE_CHECKING:
    from resources.planner import Planner

# Each costly metric has a task under this name.
COSTLY = "scores/metric"
DEFINITIONS = "scores/definitions"


def task_name(group: Group) -> str:
    return f"{COSTLY}/{group.name}" if group.uses else "scores"


def _costly_task(group: Group) -> Task:
    # The version of `scores` names the report's summaries, its text and its references.
    return Task(
        task_name(group),
        group.code_version,
        ("scores.test_only",),
        rows=("scores",),
        more_inputs=lambda _: group.recipe,
    )


def _costly_tasks(planner: "Planner") -> list[Task]:
    return list(map(_costly_task, costly_groups(planner.settings, planner.home.root)))


TASKS = (
    Task(
        "scores",
        DEFAULT_GROUP.code_version,
        rows=("reports", "reference_summaries"),
        rows_under=(BY_METHOD, BY_SYSTEM),
    ),
    Task(COSTLY, "1", expand=_costly_tasks),
    Task(
        DEFINITIONS,
        hash_value(repr(METRICS))[:8],
        more_inputs=lambda planner: {"the metrics": sorted(chosen_metrics(planner.settings))},
    ),
)
