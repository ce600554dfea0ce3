"""A profile: the models that the summarizers use, each loaded when first needed."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache, lru_cache
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from pragsum.documents.model import Document
from pragsum.models.layout import EMBEDDER_FOLDER, PROTOTYPES_FILE, STARTER_FOLDER
from pragsum.presets import Preset, load_preset
from pragsum.runtime.paths import named_home, report_cache

if TYPE_CHECKING:
    from pragsum.ranking.model import Ranker
    from pragsum.retrieval.embedders import Embedder
    from pragsum.retrieval.prototype import Prototypes
    from pragsum.settings import Settings

# In a home: the models, and the pointer that names those in use.
MODELS_FOLDER = "models"
POINTER_FILE = "in-use.json"


def models_in_use(home: Path) -> dict[str, str]:
    pointer = home / MODELS_FOLDER / POINTER_FILE
    return dict(json.loads(pointer.read_bytes())) if pointer.exists() else {}


@dataclass(frozen=True)
class Profile:
    """The starter profile, unless other folders are given."""

    embedder_folder: Path = STARTER_FOLDER
    prototype_folder: Path = STARTER_FOLDER
    ranker_folder: Path = STARTER_FOLDER
    # The pipeline has one document's best chunks stored already, and passes them here.
    retrieved: Sequence[tuple[int, int]] | None = None
    home: Path | None = None
    given_settings: "Settings | None" = None
    preset: Preset = field(default_factory=lambda: load_preset("report"))
    # In a pipeline, the report at hand. What is cached of it goes in `cache_folder`.
    report_id: str | None = None
    # Each prompt's file and text, read once so that a method's name and its requests agree.
    prompts: dict[tuple[Path, str], tuple[Path, str]] = field(default_factory=dict, compare=False)

    @classmethod
    def find(cls, home: str | PathLike[str] | None) -> "Profile":
        """That of the home which a user names, or the starter profile."""
        if (folder := named_home(home)) is None:
            return cls()
        from pragsum.settings import load_settings

        return cls.of_home(folder, load_settings(folder))

    @classmethod
    def of_home(cls, home: Path, settings: "Settings") -> "Profile":
        """The models that a home has in use: the starter's until its first run."""
        return cls.of_models(home, settings, models_in_use(home))

    @classmethod
    def of_models(cls, home: Path, settings: "Settings", names: dict[str, str]) -> "Profile":
        embedder, prototype, ranker = (
            home / MODELS_FOLDER / names[role] if role in names else STARTER_FOLDER
            for role in ("embedder", "prototype", "ranker")
        )
        return cls(embedder, prototype, ranker, home=home, given_settings=settings)

    @property
    def settings(self) -> "Settings":
        return self.given_settings or _default_settings()

    @property
    def cache_folder(self) -> Path:
        return report_cache(self.home, self.report_id)

    @property
    def embedder(self) -> "Embedder":
        is_trusted = self.settings.embedder.trust_remote_code
        return _load_embedder(self.embedder_folder / EMBEDDER_FOLDER, is_trusted)

    @property
    def prototypes(self) -> "Prototypes":
        return _load_prototypes(self.prototype_folder / PROTOTYPES_FILE)

    @property
    def ranker(self) -> "Ranker":
        return _load_ranker(self.ranker_folder)

    def retrieve(self, document: Document) -> Sequence[tuple[int, int]]:
        """The chunks nearest the prototype, best first."""
        if self.retrieved is not None:
            return self.retrieved
        from pragsum.retrieval.search import retrieve

        return retrieve(
            document,
            self.embedder,
            self.prototypes,
            size=self.settings.chunks.size,
            minimum=self.settings.chunks.minimum,
            top_k=self.settings.retrieval.top_k,
        )


@cache
def _default_settings() -> "Settings":
    """Imported on first use, as the default method starts sooner without."""
    from pragsum.settings import Settings

    return Settings()


# Model folders never change, so a path is key enough.
@lru_cache(maxsize=2)
def _load_embedder(folder: Path, trust_remote_code: bool) -> "Embedder":
    from pragsum.retrieval.embedders import load_embedder

    return load_embedder(folder, trust_remote_code=trust_remote_code)


@lru_cache(maxsize=2)
def _load_prototypes(path: Path) -> "Prototypes":
    from pragsum.retrieval.prototype import Prototypes

    return Prototypes.load(path)


@lru_cache(maxsize=2)
def _load_ranker(folder: Path) -> "Ranker":
    from pragsum.ranking.model import load_ranker

    return load_ranker(folder)
