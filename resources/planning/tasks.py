"""What each task reads, and the graph of assets that follows from that."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import KW_ONLY, dataclass

from resources.planning.home_state import HomeState


@dataclass(frozen=True)
class Results:
    """The rows of `lineage` under one name. `summaries/files` belongs to the asset `summaries`."""

    name: str

    @property
    def asset(self) -> str:
        return self.name.partition("/")[0]

    def under(self, part: str) -> "Results":
        return Results(f"{self.name}/{part}")


@dataclass(frozen=True)
class Task(Results):
    """A part of an asset's work, with everything that its results are made from."""

    # Raise it when the code's output changes, and homes make the task's results again.
    code_version: str
    _: KW_ONLY
    settings: tuple[str, ...] = ()
    # It needs the same report's result of each of these. With none, it makes one result for the
    # whole home.
    rows: tuple[Results, ...] = ()
    # It reads the same report's results of these, and of any task under their names, if they exist.
    optional_rows: tuple[Results, ...] = ()
    # It reads these for the same company's report before, if there is one.
    previous_rows: tuple[Results, ...] = ()
    # It reads their one result for the whole home, such as a model.
    home_results: tuple[Results, ...] = ()
    # It reads their results for all reports at once.
    all_rows: tuple[Results, ...] = ()
    # It trains on these. Once it has learned, changes in them no longer make it stale.
    learns_from: tuple[Results, ...] = ()
    # The key, in the settings' `folders`, of the folder that it reads, and the endings of its files
    # where those are not the reports' formats.
    folder: str | None = None
    suffixes: tuple[str, ...] = ()
    # Gives any other inputs, by name.
    more_inputs: Callable[[HomeState], Mapping[str, object]] | None = None
    # Gives the results whose files or indexes are gone: reports' ids, or `WHOLE_HOME`.
    find_lost: Callable[[HomeState], Iterable[str]] | None = None
    # Where the settings decide which tasks there are, gives those of one home. There may be none.
    expand: Callable[[HomeState], Iterable["Task"]] | None = None
    # Says that the home makes no use of it, so that work on its inputs can't give it any.
    is_unused: Callable[[HomeState], bool] | None = None

    @property
    def row_inputs(self) -> set[str]:
        """The tasks whose result for the same report it reads."""
        return {each.name for each in (*self.rows, *self.optional_rows)}


class TaskGraph:
    def __init__(self, tasks: Iterable[Task]) -> None:
        self.tasks = tuple(tasks)
        self._ancestors: dict[str, frozenset[str]] = {}
        # An asset has more ancestors than any of its inputs, so they can run in this order.
        self.assets = tuple(
            sorted(
                {task.asset for task in self.tasks},
                key=lambda asset: (len(self.ancestors_of(asset)), asset),
            )
        )

    def tasks_of(self, asset: str) -> list[Task]:
        return [task for task in self.tasks if task.asset == asset]

    def inputs_of(self, asset: str, *, learning: bool = True) -> set[str]:
        """The assets that this one reads. Without `learning`, not those that it only trains on."""
        found: set[str] = set()
        for task in self.tasks_of(asset):
            by_report = (*task.rows, *task.optional_rows, *task.previous_rows)
            read = (*by_report, *task.home_results, *task.all_rows)
            found |= {each.asset for each in (*read, *(task.learns_from if learning else ()))}
        return found - {asset}

    def ancestors_of(self, asset: str) -> frozenset[str]:
        if asset not in self._ancestors:
            parents = self.inputs_of(asset)
            self._ancestors[asset] = frozenset(parents).union(*map(self.ancestors_of, parents))
        return self._ancestors[asset]
