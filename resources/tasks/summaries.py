"""The tasks that find key figures and write summaries."""

from dataclasses import replace
from typing import TYPE_CHECKING

from pragsum.summarizers import METHODS, Method
from resources.store import lineage
from resources.tasks.task import Task

if TYPE_CHECKING:
    from resources.planner import Planner

# A method's task is this, a slash, and the name that its summaries have.
BY_METHOD = "summaries/by"


def _summarizing(method: Method) -> Task:
    return Task(
        f"{BY_METHOD}/{method.name}",
        method.code_version,
        settings=("summaries.words",),
        rows=("reports", "retrieved_chunks") if method.needs == "retrieval" else ("reports",),
        models=("ranker",) if method.needs == "ranker" else (),
    )


def _lost_files(planner: "Planner") -> list[str]:
    written = lineage.versions(planner.database, _FILES.name)
    return [report for report in written if not planner.home.summary_file(report).exists()]


_FILES = Task(
    "summaries/files",
    "1",
    ("summaries.method",),
    rows=("reports", "key_figures"),
    losses=_lost_files,
)

TASKS = (
    Task("key_figures", "1", rows=("reports",)),
    *(_summarizing(METHODS[name]) for name in ("ranked", "prototype", "lead")),
    replace(
        _FILES,
        expand=lambda planner: [
            replace(_FILES, rows=(*_FILES.rows, f"{BY_METHOD}/{planner.settings.summaries.method}"))
        ],
    ),
)
