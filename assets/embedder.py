"""The `embedder` and `prototype` assets."""

from collections.abc import Iterable, Iterator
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
from pragsum.profile import EMBEDDER_FOLDER, PROTOTYPES_FILE
from pragsum.retrieval.embedders import fetch_model
from pragsum.retrieval.prototype import build_prototypes
from pragsum.retrieval.training import LabelledChunks, TrainingSettings, fine_tune
from pragsum.sample_corpus import sample_references
from pragsum.settings.learning import STARTER
from resources.database import Row
from resources.store import chunks, references
from resources.tasks.learning import start_version


@stage_asset(kinds={"huggingface", "numpy"})
def embedder(stage: Stage) -> Metadata:
    """The embedder, fine-tuned with batch-all triplet loss: the checkpoint best on validation.

    It learns from a home's first usable references, and again when a training setting changes.
    """
    if stage.stale():
        examples, base = find_examples(stage), _base_embedder(stage)
        tuned = base
        if examples.obstacle is None:
            tuned = make_from_examples(stage, lambda folder: _tune(stage, base, examples, folder))
        adopt(stage, tuned, examples, f"keeping the {stage.settings.embedder.model} embedder")
    return describe_model(stage)


@stage_asset(kinds={"numpy"})
def prototype(stage: Stage) -> Metadata:
    """The query for every report: the mean vector of the training references' chunks.

    For another language it is the mean of the English references and that language's together.
    """
    if stage.stale():
        examples = find_examples(stage)
        if examples.obstacle and stage.settings.embedder.model == STARTER:
            model = stage.pipeline.models.copy_in("prototype")
            otherwise = "keeping the starter prototype"
        else:
            # The starter's prototype means nothing to another embedder.
            model = make_from_examples(stage, lambda folder: _average(stage, examples, folder))
            otherwise = f"averaged {'them' if examples.train else 'the sample references'} instead"
        # Together, so that nobody meets one embedder with another's prototype.
        embedder_id = str(stage.pipeline.planner.model_id("embedder"))
        stage.pipeline.models.put_in_use({"embedder": embedder_id, "prototype": model})
        adopt(stage, model, examples, otherwise)
    counts = stage.pipeline.profile().prototypes.chunk_counts
    return {**describe_model(stage), "reference_chunks_by_language": dict(counts)}


def _base_embedder(stage: Stage) -> str:
    settings = stage.settings.embedder
    if settings.model == STARTER:
        return stage.pipeline.models.copy_in("embedder")
    local = stage.pipeline.home.resolve(settings.model)

    def fetch(folder: Path) -> Metadata:
        source = str(local) if local.is_dir() else settings.model
        fetch_model(source, folder / EMBEDDER_FOLDER, trust_remote_code=settings.trust_remote_code)
        return {}

    inputs = {"copy of": start_version(stage.pipeline.planner, "embedder")}
    return stage.pipeline.models.make("embedder", inputs, fetch)


def _tune(stage: Stage, base: str, examples: Examples, folder: Path) -> Metadata:
    def labelled(rows: Iterable[Row]) -> Iterator[LabelledChunks]:
        for row in rows:
            texts = chunks.texts(stage.database, row.report_id)
            relevant = chunks.relevant_positions(stage.database, row.report_id, for_training=True)
            yield LabelledChunks(texts, [position in relevant for position in range(len(texts))])

    settings = stage.settings.embedder
    result = fine_tune(
        stage.pipeline.models.folder(base) / EMBEDDER_FOLDER,
        labelled(examples.train),
        labelled(examples.validation),
        TrainingSettings(
            settings.margin,
            settings.epochs or None,
            settings.max_steps or None,
            settings.learning_rate or None,
            stage.settings.training.seed,
        ),
        folder / EMBEDDER_FOLDER,
        trust_remote_code=settings.trust_remote_code,
    )
    return {"training": asdict(result)}


def _average(stage: Stage, examples: Examples, folder: Path) -> Metadata:
    own = (
        (row.language, text)
        for row in examples.train
        for text in references.cleaned(stage.database, row.report_id)
    )
    texts, sizes = own if examples.train else sample_references(), stage.settings.chunks
    model = stage.pipeline.profile().embedder
    build_prototypes(model, texts, sizes.size, sizes.minimum).save(folder / PROTOTYPES_FILE)
    return {}
