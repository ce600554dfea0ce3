"""One step of an asset, and what it reads."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from resources.planning.planner import Planner


@dataclass(frozen=True)
class Task:
    """`summaries/files` belongs to the asset `summaries`. A name also stands for all under it."""

    name: str
    # Raise it when the code's output changes, and homes make the task's rows anew.
    code_version: str
    settings: tuple[str, ...] = ()
    # Tasks whose rows for the same report it needs. A task with none is for the whole home.
    rows: tuple[str, ...] = ()
    # Names under which it reads every row for the same report, however many there are.
    rows_under: tuple[str, ...] = ()
    # Tasks whose one result for the whole home it reads.
    models: tuple[str, ...] = ()
    # Tasks of which it reads all rows at once.
    whole: tuple[str, ...] = ()
    # Tasks that it learns from. Once it has learned, changes in them no longer make it stale.
    learns_from: tuple[str, ...] = ()
    # The key, in the settings' `folders`, of the folder that it reads, and its files' endings
    # where those are not the reports' formats.
    folder: str | None = None
    suffixes: tuple[str, ...] = ()
    # Any other inputs, by name.
    more_inputs: Callable[["Planner"], Mapping[str, object]] | None = None
    # The names of its results whose files are gone: reports' ids, or "" for the whole home's.
    losses: Callable[["Planner"], Iterable[str]] | None = None
    # Where the settings decide: the tasks that it stands for in one home, which may be none.
    expand: Callable[["Planner"], Iterable["Task"]] | None = None

    @property
    def asset(self) -> str:
        return asset_of(self.name)


def asset_of(task_name: str) -> str:
    return task_name.partition("/")[0]
