"""The `embedder` and `prototype` assets."""

from dataclasses import asdict
from functools import partial
from pathlib import Path

from assets.definition import asset
from assets.intake.references import REFERENCES
from assets.learning.chunks import CHUNK_SETTINGS, LABELLED_CHUNKS
from assets.learning.models import (
    TRAINING_SETTINGS,
    describe_model,
    lost_model,
    make_from_examples,
    start_or_train,
)
from assets.step import Metadata, Step
from pragsum.models.layout import EMBEDDER_FOLDER, PROTOTYPES_FILE
from pragsum.profile import Profile
from pragsum.settings.learning import STARTER
from resources.learning.model_inputs import start_version, training_inputs
from resources.learning.training import Examples, Models
from resources.planning.home_state import HomeState
from resources.planning.tasks import Task
from resources.store import lineage, models, references


def _last_decision(state: HomeState) -> dict[str, object]:
    """A prototype is promoted or rolled back together with its embedder."""
    history = models.decisions(state.database, "embedder")
    return {"the embedder's decision": history[-1].decision_id if history else None}


_TUNING = ("model", "trust_remote_code", "margin", "epochs", "max_steps", "learning_rate")
EMBEDDER = Task(
    "embedder",
    "1",
    settings=(
        *TRAINING_SETTINGS,
        *CHUNK_SETTINGS,
        "labels.training_threshold",
        *(f"embedder.{key}" for key in _TUNING),
    ),
    learns_from=(REFERENCES, LABELLED_CHUNKS),
    more_inputs=partial(training_inputs, "embedder"),
    find_lost=partial(lost_model, "embedder"),
)
PROTOTYPE = Task(
    "prototype",
    "1",
    home_results=(EMBEDDER,),
    learns_from=(REFERENCES, LABELLED_CHUNKS),
    more_inputs=_last_decision,
    find_lost=partial(lost_model, "prototype"),
)


@asset(EMBEDDER, kinds={"huggingface", "numpy"})
def embedder(step: Step) -> Metadata:
    """The embedder, fine-tuned with batch-all triplet loss: the checkpoint best on validation.

    It learns from a home's first usable references, when a training setting changes, and on
    `pragsum retrain`. It is promoted together with its prototype, if they beat those in use.
    """
    start_or_train(step, _start, _train)
    return describe_model(step)


@asset(PROTOTYPE, kinds={"numpy"})
def prototype(step: Step) -> Metadata:
    """The query for every report: the mean vector of the training references' chunks.

    For another language it is the mean of the English references and that language's together.
    """
    if step.stale():
        pair = models.in_use_by(step.database, "embedder")
        step.rows_changed = int(pair["prototype"] != step.planner.home_version("prototype"))
        # Both at once, so that no reader pairs one embedder with another's prototype.
        step.pipeline.models.put_in_use(pair)
        decided = lineage.whole_home_result(step.database, "embedder")
        step.record_for_home(pair["prototype"], decided.details if decided else None)
    counts = step.pipeline.profile().prototypes.chunk_counts
    return {**describe_model(step), "reference_chunks_by_language": dict(counts)}


def _start(step: Step, examples: Examples) -> Models:
    if step.settings.embedder.model == STARTER:
        return step.pipeline.models.copy_starter("embedder")
    # The starter's prototype means nothing to another embedder.
    return _with_prototype(step, _base_embedder(step), examples)


def _train(step: Step, examples: Examples) -> Models:
    from resources.learning.embedder_training import tune

    base = step.pipeline.models.folder(_base_embedder(step)) / EMBEDDER_FOLDER

    def build(folder: Path) -> Metadata:
        rows = examples.train, examples.validation
        return {"training": asdict(tune(step.pipeline, base, *rows, folder / EMBEDDER_FOLDER))}

    return _with_prototype(step, make_from_examples(step, "embedder", examples, build), examples)


def _with_prototype(step: Step, embedder_id: str, examples: Examples) -> Models:
    average = partial(_average, step, embedder_id, examples)
    averaged = make_from_examples(step, "prototype", examples, average, embedder=embedder_id)
    return {"embedder": embedder_id, "prototype": averaged}


def _base_embedder(step: Step) -> str:
    from resources.learning.embedder_training import fetch_base

    if step.settings.embedder.model == STARTER:
        return step.pipeline.models.copy_in("embedder")

    def fetch(folder: Path) -> Metadata:
        fetch_base(step.pipeline, folder / EMBEDDER_FOLDER)
        return {}

    inputs = {"copy of": start_version(step.planner, "embedder")}
    return step.pipeline.models.make("embedder", inputs, fetch)


def _average(step: Step, embedder_id: str, examples: Examples, folder: Path) -> Metadata:
    from pragsum.corpus.sample import sample_references
    from pragsum.retrieval.prototype import build_prototypes

    own = (
        (row.language, text)
        for row in examples.train
        for text in references.cleaned(step.database, row.report_id)
    )
    texts, sizes = own if examples.train else sample_references(), step.settings.chunks
    named = {"embedder": embedder_id}
    model = Profile.of_models(step.pipeline.home.root, step.settings, named).embedder
    build_prototypes(model, texts, sizes.size, sizes.minimum).save(folder / PROTOTYPES_FILE)
    return {}
