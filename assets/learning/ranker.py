"""The `ranker` asset."""

from collections.abc import Iterable
from dataclasses import asdict
from functools import partial
from pathlib import Path

from assets.definition import asset
from assets.intake.references import REFERENCES
from assets.intake.reports import REPORTS
from assets.learning.chunks import LABELLED_CHUNKS
from assets.learning.models import (
    TRAINING_SETTINGS,
    describe_model,
    lost_model,
    make_from_examples,
    start_or_train,
)
from assets.step import Metadata, Step
from pragsum.errors import UsageError
from pragsum.models.layout import RANKER_FILE, STARTER_FOLDER
from pragsum.settings.learning import STARTER
from resources.home.model_files import MODEL_PARTS
from resources.learning.model_inputs import training_inputs
from resources.learning.training import Examples, Models
from resources.planning.tasks import Task
from resources.store import references, reports
from resources.store.references import TrainingReport

RANKER = Task(
    "ranker",
    "1",
    settings=(*TRAINING_SETTINGS, "ranker.model", "ranker.epochs"),
    learns_from=(REPORTS, REFERENCES, LABELLED_CHUNKS),
    more_inputs=partial(training_inputs, "ranker"),
    find_lost=partial(lost_model, "ranker"),
)


@asset(RANKER, kinds={"pytorch"})
def ranker(step: Step) -> Metadata:
    """The sequence model that picks a summary's passages, trained on from the starter's.

    It learns from a home's first usable references, when a training setting changes, and on
    `pragsum retrain`. It is promoted if it beats the one in use.
    """
    start_or_train(step, _start, _train)
    ranker_id = step.planner.home_version("ranker")
    step.pipeline.models.put_in_use({"ranker": str(ranker_id)})
    return describe_model(step)


def _start(step: Step, examples: Examples) -> Models | None:
    if not examples.obstacle and not (_start_folder(step, ()) / RANKER_FILE).exists():
        return None
    folder = _start_folder(step, MODEL_PARTS["ranker"])
    return {"ranker": step.pipeline.models.copy_in("ranker", folder)}


def _train(step: Step, examples: Examples) -> Models:
    return {"ranker": make_from_examples(step, "ranker", examples, partial(_fit, step, examples))}


def _start_folder(step: Step, parts: Iterable[str]) -> Path:
    named = step.settings.ranker.model
    folder = STARTER_FOLDER if named == STARTER else step.pipeline.home.resolve(named)
    if absent := [part for part in parts if not (folder / part).exists()]:
        raise UsageError(
            f'ranker.model should be "{STARTER}" or a ranker\'s folder, and {folder} lacks '
            f"{' and '.join(absent)}."
        )
    return folder


def _fit(step: Step, examples: Examples, folder: Path) -> Metadata:
    from pragsum.ranking.training import Example, RankerSettings, train_ranker

    def example(row: TrainingReport) -> Example:
        document = reports.document(step.database, row.report_id).restore()
        return Example(document, references.cleaned(step.database, row.report_id))

    # With no weights there, training starts from nothing.
    start = _start_folder(step, MODEL_PARTS["embedder"] + MODEL_PARTS["prototype"])
    settings = RankerSettings(step.settings.ranker.epochs or None, step.settings.training.seed)
    train, validation = map(example, examples.train), map(example, examples.validation)
    return {"training": asdict(train_ranker(start, train, validation, settings, folder))}
