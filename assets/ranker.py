"""The `ranker` asset."""

from collections.abc import Iterable
from dataclasses import asdict
from functools import partial
from pathlib import Path

from assets.learning import describe_model, make_from_examples, start_or_train
from assets.stage import Metadata, Stage, stage_asset
from pragsum.errors import UsageError
from pragsum.models.layout import RANKER_FILE, STARTER_FOLDER
from pragsum.settings.learning import STARTER
from resources.learning.model_files import MODEL_PARTS
from resources.learning.training import Examples, Models
from resources.postgres.database import Row
from resources.store import references, reports


@stage_asset(kinds={"pytorch"})
def ranker(stage: Stage) -> Metadata:
    """The sequence model that picks a summary's passages, trained on from the starter's.

    It learns from a home's first usable references, when a training setting changes, and on
    `pragsum retrain`. It is promoted if it beats the one in use.
    """
    start_or_train(stage, _start, _train)
    ranker_id = stage.planner.model_id("ranker")
    stage.pipeline.models.put_in_use({"ranker": str(ranker_id)})
    return describe_model(stage)


def _start(stage: Stage, examples: Examples) -> Models | None:
    if not examples.obstacle and not (_start_folder(stage, ()) / RANKER_FILE).exists():
        return None
    folder = _start_folder(stage, MODEL_PARTS["ranker"])
    return {"ranker": stage.pipeline.models.copy_in("ranker", folder)}


def _train(stage: Stage, examples: Examples) -> Models:
    return {"ranker": make_from_examples(stage, "ranker", examples, partial(_fit, stage, examples))}


def _start_folder(stage: Stage, parts: Iterable[str]) -> Path:
    named = stage.settings.ranker.model
    folder = STARTER_FOLDER if named == STARTER else stage.pipeline.home.resolve(named)
    if absent := [part for part in parts if not (folder / part).exists()]:
        raise UsageError(
            f'ranker.model should be "{STARTER}" or a ranker\'s folder, and {folder} lacks '
            f"{' and '.join(absent)}."
        )
    return folder


def _fit(stage: Stage, examples: Examples, folder: Path) -> Metadata:
    from pragsum.ranking.training import Example, RankerSettings, train_ranker

    def example(row: Row) -> Example:
        document = reports.document(stage.database, row.report_id).restore()
        return Example(document, references.cleaned(stage.database, row.report_id))

    # With no weights there, training starts from nothing.
    start = _start_folder(stage, MODEL_PARTS["embedder"] + MODEL_PARTS["prototype"])
    settings = RankerSettings(stage.settings.ranker.epochs or None, stage.settings.training.seed)
    train, validation = map(example, examples.train), map(example, examples.validation)
    return {"training": asdict(train_ranker(start, train, validation, settings, folder))}
