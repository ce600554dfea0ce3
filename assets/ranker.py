"""The `ranker` asset."""

from collections.abc import Iterable
from dataclasses import asdict
from pathlib import Path

from assets.learning import (
    Examples,
    adopt,
    describe_model,
    find_examples,
    make_from_examples,
)
from assets.stage import Metadata, Stage, stage_asset
from pragsum.errors import UsageError
from pragsum.profile import STARTER_FOLDER
from pragsum.settings.learning import STARTER
from resources.database import Row
from resources.model_files import MODEL_PARTS
from resources.store import references, reports


@stage_asset(kinds={"pytorch"})
def ranker(stage: Stage) -> Metadata:
    """The sequence model that picks a summary's passages, trained on from the starter's.

    It learns from a home's first usable references, and again when a training setting changes.
    """
    if stage.stale():
        examples, named = find_examples(stage), stage.settings.ranker.model
        if examples.obstacle is None:
            model = make_from_examples(stage, lambda folder: _train(stage, examples, folder))
        else:
            model = stage.pipeline.models.copy_in(
                "ranker", _start_folder(stage, MODEL_PARTS["ranker"])
            )
        stage.pipeline.models.put_in_use({"ranker": model})
        adopt(stage, model, examples, f"keeping the {named} ranker")
    return describe_model(stage)


def _start_folder(stage: Stage, parts: Iterable[str]) -> Path:
    named = stage.settings.ranker.model
    folder = STARTER_FOLDER if named == STARTER else stage.pipeline.home.resolve(named)
    if absent := [part for part in parts if not (folder / part).exists()]:
        raise UsageError(
            f'ranker.model should be "{STARTER}" or a ranker\'s folder, and {folder} lacks '
            f"{' and '.join(absent)}."
        )
    return folder


def _train(stage: Stage, examples: Examples, folder: Path) -> Metadata:
    from pragsum.ranking.training import Example, RankerSettings, train_ranker

    def example(row: Row) -> Example:
        document = reports.document(stage.database, row.report_id).restore()
        return Example(document, references.cleaned(stage.database, row.report_id))

    # With no weights there, training starts from nothing.
    start = _start_folder(stage, MODEL_PARTS["embedder"] + MODEL_PARTS["prototype"])
    settings = RankerSettings(stage.settings.ranker.epochs or None, stage.settings.training.seed)
    train, validation = map(example, examples.train), map(example, examples.validation)
    return {"training": asdict(train_ranker(start, train, validation, settings, folder))}
