"""Rebuilds the starter profile with the pipeline itself: `make starter FNS=FOLDER`."""

import shutil
import sys
import tempfile
from pathlib import Path

from orchestration.fns import link_fns
from orchestration.launch import launch
from pragsum.errors import PragsumError
from pragsum.profile import EMBEDDER_FOLDER, PROTOTYPES_FILE, STARTER_FOLDER
from pragsum.retrieval.distillation import build_static_base
from pragsum.settings import SETTINGS_FILE
from resources.atomic import remove
from resources.home import Home
from resources.model_files import MODEL_PARTS, ModelFiles
from resources.pipeline import open_pipeline
from resources.tasks import ancestors_of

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
    features = home.root / "features"
    features.mkdir(exist_ok=True)
    _copy(_make(home, "prototype"), PROTOTYPES_FILE, features)
    models = ModelFiles(home)
    _copy(models.folder(models.in_use()["embedder"]), EMBEDDER_FOLDER, features)
    ranker = _make(home, "ranker")
    for part in MODEL_PARTS["ranker"]:
        _copy(ranker, part, STARTER_FOLDER)


def _make(home: Home, asset: str) -> Path:
    with open_pipeline(home) as pipeline:
        if faults := launch(pipeline, {asset, *ancestors_of(asset)}).faults:
            raise PragsumError("\n".join(faults))
        return pipeline.models.folder(pipeline.models.in_use()[asset])


def _copy(source: Path, part: str, destination: Path) -> None:
    remove(destination / part)
    copy = shutil.copytree if (source / part).is_dir() else shutil.copyfile
    copy(source / part, destination / part)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        try:
            rebuild_starter(Path(sys.argv[1]), Home.find(scratch))
        except PragsumError as error:
            sys.exit(str(error))
