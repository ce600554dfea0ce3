"""Rebuilds the starter profile with the pipeline itself: `make starter FNS=FOLDER`."""

import sys
import tempfile
from pathlib import Path

from assets.graph import GRAPH
from orchestration.fns import link_fns
from orchestration.launch import launch
from pragsum.errors import PragsumError
from pragsum.models.folders import copy_parts
from pragsum.models.layout import STARTER_FOLDER
from pragsum.retrieval.distillation import build_static_base
from pragsum.runtime.atomic import remove
from pragsum.settings import SETTINGS_FILE
from resources.home.layout import Home
from resources.home.model_files import MODEL_PARTS
from resources.planning.pipeline import open_pipeline
from resources.store import models

_SETTINGS = """\
embedder.model = "base"
ranker.model = "features"
"""


def rebuild_starter(fns: Path, home: Home) -> None:
    link_fns(fns, home)
    (home.root / SETTINGS_FILE).write_text(_SETTINGS, "utf-8")
    if not (home.root / "base").exists():
        build_static_base(home.root / "base")
    # A ranker's folder with no weights in it, so that the ranker starts from nothing.
    for kind, folder in _train(home, "embedder").items():
        copy_parts(folder, home.root / "features", MODEL_PARTS[kind])
    ranker = _train(home, "ranker")["ranker"]
    for part in MODEL_PARTS["ranker"]:
        remove(STARTER_FOLDER / part)
    copy_parts(ranker, STARTER_FOLDER, MODEL_PARTS["ranker"])


def _train(home: Home, asset: str) -> dict[str, Path]:
    """The trained models' folders, promoted or not: a home's rule would keep the untuned base."""
    with open_pipeline(home) as pipeline:
        launch(pipeline, {asset, *GRAPH.ancestors_of(asset)}).raise_faults()
        last = models.decisions(pipeline.database, asset)[-1]
        if not (trained := models.models_of(last)):
            raise PragsumError(last.reason)
        return {kind: pipeline.models.folder(model_id) for kind, model_id in trained.items()}


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        try:
            rebuild_starter(Path(sys.argv[1]), Home.find(scratch))
        except PragsumError as error:
            sys.exit(str(error))
