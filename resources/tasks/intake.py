"""The tasks that read reports and references."""

from functools import partial
from typing import TYPE_CHECKING

from resources.store import files
from resources.tasks.task import Task

if TYPE_CHECKING:
    from resources.planning.planner import Planner

READER_VERSION = "3"
# A report's rows beside `reports`: its text alone; what its summary file is headed with, where
# that isn't as it was first read; and the fault of a bad entry in a file of several.
TEXT, TITLE, ENTRY = "reports/text", "reports/title", "reports/entry"
# Stands failed for a report with scanned pages that could not be read.
UNREAD_PAGES = "reports/pages"


def reader_version(preset: str) -> str:
    """A file is read as its preset needs it."""
    return READER_VERSION if preset == "report" else f"{READER_VERSION} {preset}"


def _files_of(folder: str, planner: "Planner") -> dict[str, object]:
    return {"files": files.digest(planner.database, folder)}


TASKS = (
    Task("reports", READER_VERSION, folder="reports", more_inputs=partial(_files_of, "reports")),
    Task(
        "reference_summaries",
        "2",
        whole=("reports",),
        folder="references",
        more_inputs=partial(_files_of, "references"),
    ),
)
