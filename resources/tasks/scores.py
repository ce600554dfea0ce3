"""The tasks that score summaries, and the metrics themselves."""

from dataclasses import astuple, replace
from typing import TYPE_CHECKING

from pragsum.metrics.recipes import DEFAULT_GROUP, Group, chosen_metrics, costly_groups
from pragsum.metrics.registry import METRICS
from resources.store import ratings
from resources.support.hashing import hash_value
from resources.tasks.analysis import BY_SYSTEM
from resources.tasks.summaries import BY_METHOD
from resources.tasks.task import Task

if TYPE_CHECKING:
    from resources.planning.planner import Planner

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


def _rated_inputs(planner: "Planner") -> dict[str, object]:
    groups = DEFAULT_GROUP, *costly_groups(planner.settings, planner.home.root)
    return {
        **ratings.digests(planner.database),
        "the metrics": hash_value(list(map(astuple, groups))),
    }


_META_EVALUATION = Task(
    "meta_evaluation",
    "1",
    folder="ratings",
    # A workbook is taken up, to be refused with advice.
    suffixes=(".jsonl", ".ndjson", ".json", ".csv", ".tsv", ".xlsx", ".xls", ".ods"),
    more_inputs=_rated_inputs,
)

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
    # It follows the scores, but only those of summaries on a rating sheet make it stale.
    replace(_META_EVALUATION, whole=("scores",), expand=lambda _: [_META_EVALUATION]),
)
