"""A home's models: folders that never change, and one pointer to those in use."""

import json
import os
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from pragsum.models.folders import copy_parts
from pragsum.models.layout import EMBEDDER_FOLDER, PROTOTYPES_FILE, RANKER_FILE, STARTER_FOLDER
from pragsum.profile import MODELS_FOLDER, POINTER_FILE, models_in_use
from pragsum.runtime.atomic import replacing, write_text
from resources.home.layout import Home
from resources.support.hashing import files_under, hash_files, hash_value

# What each kind of model's folder holds. A ranker keeps the embedder that it reads with.
MODEL_PARTS = {
    "embedder": (EMBEDDER_FOLDER,),
    "prototype": (PROTOTYPES_FILE,),
    "ranker": (EMBEDDER_FOLDER, PROTOTYPES_FILE, RANKER_FILE),
}
_CARD = "card.json"


def files_version(kind: str, source: Path) -> str:
    return hash_files(source / part for part in MODEL_PARTS[kind])


@cache
def starter_version(kind: str) -> str:
    return files_version(kind, STARTER_FOLDER)


@dataclass(frozen=True)
class ModelFiles:
    home: Home

    def folder(self, model_id: str) -> Path:
        return self.home.root / MODELS_FOLDER / model_id

    def make(self, kind: str, inputs: object, build: Callable[[Path], Mapping[str, Any]]) -> str:
        """The id of the model with these inputs. If it is new, `build` fills its folder.

        What `build` returns is kept beside the model as its card.
        """
        model_id = f"{kind}-{hash_value(inputs)[:16]}"
        if not self.folder(model_id).exists():
            with replacing(self.folder(model_id)) as draft:
                draft.mkdir()
                card = {"made_from": inputs, **build(draft)}
                (draft / _CARD).write_text(json.dumps(card, indent=2), "utf-8")
                for file in files_under([draft]):
                    with file.open("rb") as written:
                        os.fsync(written.fileno())
        return model_id

    def copy_in(self, kind: str, source: Path = STARTER_FOLDER) -> str:
        """A model from elsewhere is copied, so that the home holds all that it uses."""

        def copy(folder: Path) -> dict[str, Any]:
            copy_parts(source, folder, MODEL_PARTS[kind])
            return {}

        return self.make(kind, {"copy of": files_version(kind, source)}, copy)

    def copy_starter(self, asset: str) -> dict[str, str]:
        """Its ranker, or its embedder with the prototype."""
        kinds = ("embedder", "prototype") if asset == "embedder" else (asset,)
        return {kind: self.copy_in(kind) for kind in kinds}

    def has(self, models: Mapping[str, str]) -> bool:
        """Whether there are models, and each has its folder."""
        return bool(models) and all(self.folder(each).is_dir() for each in models.values())

    def card(self, model_id: str) -> dict[str, Any]:
        return dict(json.loads((self.folder(model_id) / _CARD).read_bytes()))

    def in_use(self) -> dict[str, str]:
        return models_in_use(self.home.root)

    def put_in_use(self, model_ids: Mapping[str, str]) -> None:
        write_text(self.folder(POINTER_FILE), json.dumps({**self.in_use(), **model_ids}, indent=2))
