"""Decides which assets have work, without Dagster."""

from dataclasses import dataclass

from resources.intake.survey import Survey, survey_folder
from resources.planning.home_state import HomeState
from resources.planning.tasks import Results, Task, TaskGraph
from resources.store import lineage
from resources.store.lineage import Stale


@dataclass(frozen=True)
class Plan:
    # The assets that have work, or may have some once their inputs are rebuilt.
    assets: list[str]
    # By their keys in the settings' `folders`.
    surveys: dict[str, Survey]


@dataclass(frozen=True)
class Planner(HomeState):
    """Compares a home's record with what the graph's tasks would make now."""

    graph: TaskGraph

    def plan(self) -> Plan:
        self.mark_lost_results()
        surveys = self.surveys()
        selected = {self._reader_of(name).asset for name in surveys if surveys[name].has_changes}
        has_references = any(survey.may_hold_references for survey in surveys.values())
        for asset in self.graph.assets:
            may_learn = has_references and not self.has_learned(asset)
            if self.graph.inputs_of(asset, learning=may_learn) & selected or self.has_work(asset):
                selected.add(asset)
        return Plan([asset for asset in self.graph.assets if asset in selected], surveys)

    def surveys(self) -> dict[str, Survey]:
        return {folder: self.survey(folder) for folder, _ in self.settings.folders}

    def survey(self, folder: str) -> Survey:
        suffixes = self._reader_of(folder).suffixes
        return survey_folder(self.home, self.settings, self.database, folder, suffixes)

    def _reader_of(self, folder: str) -> Task:
        [task] = [task for task in self.graph.tasks if task.folder == folder]
        return task

    def tasks(self, asset: str) -> list[Task]:
        """The asset's tasks in this home."""
        return [
            each
            for task in self.graph.tasks_of(asset)
            for each in (task.expand(self) if task.expand else [task])
        ]

    def task(self, name: str) -> Task:
        [found] = [task for task in self.tasks(Results(name).asset) if task.name == name]
        return found

    def has_work(self, asset: str) -> bool:
        return any(map(self.stale, self.tasks(asset)))

    def stale(self, task: Task) -> list[Stale]:
        by_report = map(_names, (task.rows, task.optional_rows, task.previous_rows))
        return lineage.out_of_date(self.database, task.name, self.recipe(task), *by_report)

    def recipe(self, task: Task) -> dict[str, object]:
        """The inputs that all of a task's results share."""
        recipe: dict[str, object] = {"code": task.code_version}
        recipe |= {key: self.settings.value_of(key) for key in task.settings}
        recipe |= {name: self.home_version(name) for name in _names(task.home_results)}
        if names := _names(task.all_rows):
            key = names[0] if len(names) == 1 else "the record"
            recipe[key] = lineage.data_version(self.database, names)
        return recipe | dict(task.more_inputs(self) if task.more_inputs else {})

    def mark_lost_results(self) -> None:
        """Whatever was made and has since been deleted is made again."""
        for task in self.graph.tasks:
            if task.find_lost and (lost := list(task.find_lost(self))):
                lineage.mark_lost(self.database, task.name, lost)
        self.database.commit()


def _names(inputs: tuple[Results, ...]) -> list[str]:
    return [each.name for each in inputs]


def is_setting(key: str) -> bool:
    """Tells a setting from a result's other inputs, which are tasks or plain words."""
    return "." in key and "/" not in key


def reasons_for(stale: Stale) -> list[str]:
    """Why a result is out of date, in words."""
    before, now = stale.previous_inputs, stale.inputs
    if before is None:
        return ["new report" if stale.report_id else "first build"]
    if before.get(lineage.TRANSIENT):
        return ["could not be made last time"]
    return [
        f"setting {key} changed from {before.get(key)} to {value}"
        if is_setting(key)
        else f"{key} changed"
        for key, value in sorted(now.items())
        if before.get(key) != value
    ] or ["its result was deleted" if before.get("lost") else "inputs changed"]
