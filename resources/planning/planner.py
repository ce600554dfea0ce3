"""Decides which assets have work, without Dagster."""

from dataclasses import dataclass
from functools import cached_property

from pragsum.profile import Profile
from pragsum.settings import Settings
from resources.home.layout import Home
from resources.intake.survey import Survey, survey_folder
from resources.learning.model_files import MODEL_PARTS
from resources.planning.active_methods import Lineup
from resources.postgres.database import Database
from resources.store import lineage
from resources.store.lineage import Stale
from resources.tasks import ASSETS, TASKS, inputs_of, tasks_of
from resources.tasks.task import Task


@dataclass(frozen=True)
class Plan:
    # Those that have work, or may have once those before them have run.
    assets: list[str]
    # By their keys in the settings' `folders`.
    surveys: dict[str, Survey]


@dataclass(frozen=True)
class Planner:
    """For one look at the home, such as a plan or an asset's step."""

    home: Home
    settings: Settings
    database: Database

    @cached_property
    def lineup(self) -> Lineup:
        """Read once, so that a summary is recorded with the preset and prompts that made it."""
        return Lineup.of(self.profile())

    def profile(self) -> Profile:
        made = {name: model for name in MODEL_PARTS if (model := self.model_id(name))}
        return Profile.of_models(self.home.root, self.settings, made)

    def plan(self) -> Plan:
        self.notice_losses()
        readers = {task.folder: task.asset for task in TASKS.values() if task.folder}
        surveys = {folder: self.survey(folder) for folder in readers}
        selected = {readers[folder] for folder, survey in surveys.items() if survey.has_changes}
        has_references = any(survey.may_hold_references for survey in surveys.values())
        for asset in ASSETS:
            may_learn = has_references and not self.has_learned(asset)
            if inputs_of(asset, learning=may_learn) & selected or self.has_work(asset):
                selected.add(asset)
        return Plan([asset for asset in ASSETS if asset in selected], surveys)

    def survey(self, folder: str) -> Survey:
        [task] = [task for task in TASKS.values() if task.folder == folder]
        return survey_folder(self.home, self.settings, self.database, task)

    def tasks(self, asset: str) -> list[Task]:
        """The asset's tasks in this home."""
        return [
            each
            for task in tasks_of(asset)
            for each in (task.expand(self) if task.expand else [task])
        ]

    def task(self, name: str) -> Task:
        [found] = [task for task in self.tasks(name.partition("/")[0]) if task.name == name]
        return found

    def has_work(self, asset: str) -> bool:
        return any(map(self.stale, self.tasks(asset)))

    def stale(self, task: Task) -> list[Stale]:
        recipe = self.recipe(task)
        return lineage.out_of_date(self.database, task.name, recipe, task.rows, task.rows_under)

    def recipe(self, task: Task) -> dict[str, object]:
        """The inputs that all of a task's results share."""
        recipe: dict[str, object] = {"code": task.code_version}
        recipe |= {key: self.settings.value_of(key) for key in task.settings}
        recipe |= {name: self.model_id(name) for name in task.models}
        if task.whole:
            name = task.whole[0] if len(task.whole) == 1 else "the record"
            recipe[name] = lineage.data_version(self.database, task.whole)
        return recipe | dict(task.more_inputs(self) if task.more_inputs else {})

    def model_id(self, name: str) -> str | None:
        result = lineage.whole_home_result(self.database, name)
        return result.version if result else None

    def notice_losses(self) -> None:
        """Whatever was made and has since been deleted is made again."""
        for task in TASKS.values():
            if task.losses and (lost := list(task.losses(self))):
                lineage.mark_lost(self.database, task.name, lost)
        self.database.commit()

    def has_learned(self, name: str) -> bool:
        result = lineage.whole_home_result(self.database, name)
        return bool(result and result.details.get("learned"))


def is_setting(key: str) -> bool:
    """Among a result's inputs, where the others are tasks, models and plain words."""
    return "." in key and "/" not in key


def reasons_for(stale: Stale) -> list[str]:
    """Why a result is out of date, in words."""
    before, now = stale.previous_inputs, stale.inputs
    if before is None:
        return ["new report" if stale.report_id else "first build"]
    if before.get(lineage.PASSING):
        return ["could not be made last time"]
    return [
        f"setting {key} changed from {before.get(key)} to {value}"
        if is_setting(key)
        else f"{key} changed"
        for key, value in sorted(now.items())
        if before.get(key) != value
    ] or ["its result was deleted" if before.get("lost") else "inputs changed"]
