"""What a task may consult to work out its inputs."""

from dataclasses import dataclass
from functools import cached_property

from pragsum.profile import Profile
from pragsum.settings import Settings
from resources.home.layout import Home
from resources.home.model_files import MODEL_PARTS
from resources.planning.active_methods import ActiveMethods
from resources.postgres.database import Database
from resources.store import lineage


@dataclass(frozen=True)
class HomeState:
    """A home as one plan, or one step of a run, sees it."""

    home: Home
    settings: Settings
    database: Database

    @cached_property
    def active_methods(self) -> ActiveMethods:
        """Read once, so that a summary is recorded with the preset and prompts that made it."""
        return ActiveMethods.of(self.profile())

    def profile(self) -> Profile:
        made = {name: model for name in MODEL_PARTS if (model := self.home_version(name))}
        return Profile.of_models(self.home.root, self.settings, made)

    def home_version(self, task: str) -> str | None:
        """The version of a task's one result for the whole home. For a model, that is its id."""
        result = lineage.whole_home_result(self.database, task)
        return result.version if result else None

    def has_learned(self, task: str) -> bool:
        result = lineage.whole_home_result(self.database, task)
        return bool(result and result.details.get("learned"))
