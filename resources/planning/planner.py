"""Decides which assets have work, without Dagster."""

from contextlib import suppress
from dataclasses import dataclass, field

from pragsum.errors import PragsumError
from resources.intake.survey import Survey, survey_folder
from resources.planning.home_state import HomeState
from resources.planning.tasks import Results, Task, TaskGraph
from resources.store import lineage, lineage_changes
from resources.store.lineage import Stale
from resources.store.scrubbing import compact_logs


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
    # Those of a plan that was made just now. Each stands in for the first look at its folder.
    fresh_surveys: dict[str, Survey] = field(default_factory=dict)

    def plan(self) -> Plan:
        self.mark_lost_results()
        surveys = self.surveys()
        selected = {self._reader_of(name).asset for name in surveys if surveys[name].has_changes}
        has_references = any(survey.may_hold_references for survey in surveys.values())
        for asset in self.graph.assets:
            may_learn = has_references and not self.has_learned(asset)
            follows = self.graph.inputs_of(asset, learning=may_learn) & selected
            if (follows and not self._is_unused(asset)) or self.has_work(asset):
                selected.add(asset)
        return Plan([asset for asset in self.graph.assets if asset in selected], surveys)

    def _is_unused(self, asset: str) -> bool:
        return all(task.is_unused and task.is_unused(self) for task in self.graph.tasks_of(asset))

    def surveys(self) -> dict[str, Survey]:
        return {folder: self.survey(folder) for folder, _ in self.settings.folders}

    def survey(self, folder: str) -> Survey:
        if survey := self.fresh_surveys.pop(folder, None):
            return survey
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
        return lineage.out_of_date(self.database, task.name, self._inputs(task))

    def settle(self) -> None:
        """Notes the tasks that are up to date, so that later plans look only at later changes.

        The caller holds the home's lock.
        """
        self.database.rollback()
        with lineage_changes.settling(self.database) as settled, suppress(PragsumError):
            for task in (task for asset in self.graph.assets for task in self.tasks(asset)):
                inputs = self._inputs(task) if task.rows else None
                if inputs and not lineage.out_of_date(self.database, task.name, inputs):
                    settled[task.name] = inputs.signature
        self.database.commit()
        compact_logs(self.database)

    def _inputs(self, task: Task) -> lineage.Inputs:
        by_report = map(_names, (task.rows, task.optional_rows, task.previous_rows))
        return lineage.Inputs(self.recipe(task), *by_report)

    def recipe(self, task: Task) -> dict[str, object]:
        """The inputs that all of a task's results share."""
        recipe: dict[str, object] = {"code": task.code_version}
        recipe |= {key: self.settings.value_of(key) for key in task.settings}
        recipe |= {name: self.home_version(name) for name in _names(task.home_results)}
        recipe |= lineage_changes.data_versions(self.database, _names(task.all_rows))
        return recipe | dict(task.more_inputs(self) if task.more_inputs else {})

    def mark_lost_results(self) -> None:
        """Whatever was made and has since been deleted is made again."""
        for task in self.graph.tasks:
            if task.find_lost and (lost := list(task.find_lost(self))):
                lineage.mark_lost(self.database, task.name, lost)
        self.database.commit()


def _names(inputs: tuple[Results, ...]) -> list[str]:
    return [each.name for each in inputs]
