"""The `embedder` and `prototype` assets."""

from collections.abc import Iterable, Iterator
from dataclasses import asdict
from functools import partial
from pathlib import Path

from assets.learning import describe_model, make_from_examples, start_or_train
from assets.stage import Metadata, Stage, stage_asset
from pragsum.corpus.sample import sample_references
from pragsum.models.layout import EMBEDDER_FOLDER, PROTOTYPES_FILE, STARTER_FOLDER
from pragsum.profile import Profile
from pragsum.retrieval.embedders import fetch_model, load_embedder
from pragsum.retrieval.examples import LabelledChunks
from pragsum.retrieval.prototype import build_prototypes
from pragsum.retrieval.training import TrainingResult, TrainingSettings, fine_tune
from pragsum.settings.learning import STARTER
from resources.learning.training import Examples, Models
from resources.planning.pipeline import Pipeline
from resources.postgres.database import Row
from resources.store import chunks, lineage, models, references
from resources.store.vectors import check_dimensions
from resources.tasks.learning import start_version


@stage_asset(kinds={"huggingface", "numpy"})
def embedder(stage: Stage) -> Metadata:
    """The embedder, fine-tuned with batch-all triplet loss: the checkpoint best on validation.

    It learns from a home's first usable references, when a training setting changes, and on
    `pragsum retrain`. It is promoted together with its prototype, if they beat those in use.
    """
    start_or_train(stage, _start, _train)
    return describe_model(stage)


@stage_asset(kinds={"numpy"})
def prototype(stage: Stage) -> Metadata:
    """The query for every report: the mean vector of the training references' chunks.

    For another language it is the mean of the English references and that language's together.
    """
    if stage.stale():
        pair = models.in_use_by(stage.database, "embedder")
        stage.rows_changed = int(pair["prototype"] != stage.planner.model_id("prototype"))
        # Together, so that nobody meets one embedder with another's prototype.
        stage.pipeline.models.put_in_use(pair)
        decided = lineage.whole_home_result(stage.database, "embedder")
        stage.record_whole(pair["prototype"], decided.details if decided else None)
    counts = stage.pipeline.profile().prototypes.chunk_counts
    return {**describe_model(stage), "reference_chunks_by_language": dict(counts)}


def _start(stage: Stage, examples: Examples) -> Models:
    if stage.settings.embedder.model == STARTER:
        return stage.pipeline.models.copy_starter("embedder")
    # The starter's prototype means nothing to another embedder.
    return _with_prototype(stage, _base_embedder(stage), examples)


def _train(stage: Stage, examples: Examples) -> Models:
    base = stage.pipeline.models.folder(_base_embedder(stage)) / EMBEDDER_FOLDER

    def build(folder: Path) -> Metadata:
        rows = examples.train, examples.validation
        return {"training": asdict(tune(stage.pipeline, base, *rows, folder / EMBEDDER_FOLDER))}

    return _with_prototype(stage, make_from_examples(stage, "embedder", examples, build), examples)


def _with_prototype(stage: Stage, embedder_id: str, examples: Examples) -> Models:
    average = partial(_average, stage, embedder_id, examples)
    averaged = make_from_examples(stage, "prototype", examples, average, embedder=embedder_id)
    return {"embedder": embedder_id, "prototype": averaged}


def _base_embedder(stage: Stage) -> str:
    if stage.settings.embedder.model == STARTER:
        return stage.pipeline.models.copy_in("embedder")

    def fetch(folder: Path) -> Metadata:
        fetch_base(stage.pipeline, folder / EMBEDDER_FOLDER)
        return {}

    inputs = {"copy of": start_version(stage.planner, "embedder")}
    return stage.pipeline.models.make("embedder", inputs, fetch)


def fetch_base(pipeline: Pipeline, destination: Path) -> None:
    """The embedder that the settings name."""
    settings = pipeline.settings.embedder
    is_starter = settings.model == STARTER
    local = (
        STARTER_FOLDER / EMBEDDER_FOLDER if is_starter else pipeline.home.resolve(settings.model)
    )
    source = str(local) if local.is_dir() else settings.model
    fetch_model(source, destination, trust_remote_code=settings.trust_remote_code)
    fetched = load_embedder(destination, trust_remote_code=settings.trust_remote_code)
    check_dimensions(fetched.dimensions, "embedder.model")


def tune(
    pipeline: Pipeline,
    base: Path,
    train: Iterable[Row],
    validation: Iterable[Row],
    destination: Path,
) -> TrainingResult:
    database, settings = pipeline.database, pipeline.settings.embedder

    def labelled(rows: Iterable[Row]) -> Iterator[LabelledChunks]:
        for row in rows:
            texts = chunks.texts(database, row.report_id)
            relevant = chunks.relevant_positions(database, row.report_id, for_training=True)
            yield LabelledChunks(texts, [position in relevant for position in range(len(texts))])

    return fine_tune(
        base,
        labelled(train),
        labelled(validation),
        TrainingSettings(
            settings.margin,
            settings.epochs or None,
            settings.max_steps or None,
            settings.learning_rate or None,
            pipeline.settings.training.seed,
        ),
        destination,
        trust_remote_code=settings.trust_remote_code,
    )


def _average(stage: Stage, embedder_id: str, examples: Examples, folder: Path) -> Metadata:
    own = (
        (row.language, text)
        for row in examples.train
        for text in references.cleaned(stage.database, row.report_id)
    )
    texts, sizes = own if examples.train else sample_references(), stage.settings.chunks
    named = {"embedder": embedder_id}
    model = Profile.of_models(stage.pipeline.home.root, stage.settings, named).embedder
    build_prototypes(model, texts, sizes.size, sizes.minimum).save(folder / PROTOTYPES_FILE)
    return {}
