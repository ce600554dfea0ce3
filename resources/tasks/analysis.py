"""The tasks that take in other systems' summaries, and compare methods."""

from typing import TYPE_CHECKING

from resources.intake.folders import LocalFolder, folder_at
from resources.store import files, leaderboard, systems
from resources.tasks.summaries import BY_METHOD
from resources.tasks.task import Task

if TYPE_CHECKING:
    from resources.planning.planner import Planner

# An outside system's task is this, a slash, and the name that its summaries have.
BY_SYSTEM = "outside_summaries/by"


def _systems_folder(planner: "Planner") -> dict[str, object]:
    root = folder_at(planner.home, planner.settings.folders.systems)
    return {
        "files": files.digest(planner.database, systems.FOLDER),
        # A folder that comes back empty withdraws what was kept while it was away.
        "the folder": isinstance(root, LocalFolder) and root.path.is_dir(),
    }


OUTSIDE_SUMMARIES = Task(
    "outside_summaries",
    "1",
    whole=("reports",),
    folder=systems.FOLDER,
    more_inputs=_systems_folder,
)
COMPARISONS = Task(
    "comparisons",
    "1",
    models=("ranker", "embedder"),
    whole=("scores", "corpus_statistics/filters"),
    more_inputs=lambda planner: {
        "the test reports": leaderboard.attempts_digest(planner.database, BY_METHOD)
    },
)

TASKS = (OUTSIDE_SUMMARIES, COMPARISONS)
