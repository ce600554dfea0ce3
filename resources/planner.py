"""Decides which assets have work, without Dagster."""

from dataclasses import dataclass

from pragsum.settings import STARTER, Settings
from resources.database import Database
from resources.dbt_project import project_version
from resources.hashing import hash_files, hash_value
from resources.home import Home
from resources.model_files import MODEL_PARTS, ModelFiles, starter_version
from resources.store import files, lineage, references
from resources.store.lineage import WHOLE_HOME, Stale
from resources.store.vectors import VectorTable
from resources.survey import Survey, survey_folder
from resources.tasks import ASSETS, WAREHOUSE, Task, inputs_of, tasks_of
from resources.warehouse import Warehouse

EXAMPLES_INPUT = "training references"


@dataclass(frozen=True)
class Plan:
    # Those that have work, or may have once those before them have run.
    assets: list[str]
    reports: Survey
    references: Survey


@dataclass(frozen=True)
class Planner:
    home: Home
    settings: Settings
    database: Database

    def plan(self) -> Plan:
        self.notice_losses()
        new_reports, new_references = self.survey("reports"), self.survey("references")
        selected = {
            asset
            for asset, survey in (("reports", new_reports), ("reference_summaries", new_references))
            if survey.has_changes
        }
        for asset in ASSETS:
            may_learn = new_references.ever_had_files and not self._has_learned(asset)
            if inputs_of(asset, learning=may_learn) & selected or self.has_work(asset):
                selected.add(asset)
        return Plan([asset for asset in ASSETS if asset in selected], new_reports, new_references)

    def survey(self, folder: files.Folder) -> Survey:
        return survey_folder(self.home, self.settings, self.database, folder)

    def has_work(self, asset: str) -> bool:
        return any(map(self.stale, tasks_of(asset)))

    def stale(self, task: Task) -> list[Stale]:
        rows = task.rows
        if task.name == "summaries/files":
            rows += (f"summaries/{self.settings.summaries.method}",)
        return lineage.out_of_date(self.database, task.name, self.recipe(task), rows)

    def recipe(self, task: Task) -> dict[str, object]:
        """The inputs that all of a task's results share."""
        database = self.database
        recipe: dict[str, object] = {"code": task.code_version}
        recipe |= {key: self.settings.value_of(key) for key in task.settings}
        recipe |= {name: self.model_id(name) for name in task.models}
        if task.whole:
            name = task.whole[0] if len(task.whole) == 1 else "the record"
            recipe[name] = lineage.data_version(database, task.whole)
        if task.name in MODEL_PARTS:
            recipe["the starting model"] = self.start_version(task.name)
            if self.settings.training.enabled and not self._has_learned(task.name):
                recipe[EXAMPLES_INPUT] = self.examples_version()
        if task.name in ("reference_summaries", WAREHOUSE):
            recipe["files"] = files.digest(database)
        if task.name == WAREHOUSE:
            recipe |= {"rebuilds": lineage.last_rebuild_id(database), "dbt": project_version()}
        return recipe

    def start_version(self, kind: str) -> str:
        """Of the model that training starts from. One on the hub goes by its name alone."""
        named = (self.settings.ranker if kind == "ranker" else self.settings.embedder).model
        if named == STARTER:
            return starter_version(kind)
        folder = self.home.resolve(named)
        return hash_files([folder]) if folder.is_dir() else named

    def examples_version(self) -> str:
        examples = references.examples(self.database)
        return hash_value([(row.split, row.version) for row in examples])

    def model_id(self, name: str) -> str | None:
        result = lineage.whole_home_result(self.database, name)
        return result.version if result else None

    def notice_losses(self) -> None:
        """Whatever was made and has since been deleted is made again."""
        database, models = self.database, ModelFiles(self.home)
        present = {
            name: models.folder(self.model_id(name) or name).is_dir() for name in MODEL_PARTS
        }
        # The prototype puts its embedder in use with it.
        present |= dict.fromkeys({"prototype", "ranker"} - models.in_use().keys(), False)
        present["hnsw_index"] = VectorTable(database, self.model_id("embedder") or "").has_index()
        present[WAREHOUSE] = Warehouse(self.home).published() == self.model_id(WAREHOUSE)
        for name in [name for name, is_there in present.items() if not is_there]:
            lineage.mark_lost(database, name, [WHOLE_HOME])
        written = lineage.versions(database, "summaries/files")
        lost = [report for report in written if not self.home.summary_file(report).exists()]
        lineage.mark_lost(database, "summaries/files", lost)
        database.commit()

    def _has_learned(self, name: str) -> bool:
        result = lineage.whole_home_result(self.database, name)
        return bool(result and result.details.get("learned"))


def reasons_for(stale: Stale) -> list[str]:
    """Why a result is out of date, in words."""
    before, now = stale.previous_inputs, stale.inputs
    if before is None:
        return ["new report" if stale.report_id else "first build"]
    return [
        f"setting {key} changed from {before.get(key)} to {value}"
        if "." in key
        else f"{key} changed"
        for key, value in sorted(now.items())
        if before.get(key) != value
    ] or ["its result was deleted" if before.get("lost") else "inputs changed"]
