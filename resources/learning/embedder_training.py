"""Fetches the embedder that the settings name, and fine-tunes it on a home's labelled chunks."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from pragsum.models.layout import EMBEDDER_FOLDER, STARTER_FOLDER
from pragsum.retrieval.embedders import fetch_model, load_embedder
from pragsum.retrieval.training import TrainingResult, TrainingSettings, fine_tune
from pragsum.retrieval.training_examples import LabelledChunks
from pragsum.settings.learning import STARTER
from resources.planning.pipeline import Pipeline
from resources.store import chunks
from resources.store.references import TrainingReport
from resources.store.vectors import check_dimensions


def fetch_base(pipeline: Pipeline, destination: Path) -> None:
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
    train: Iterable[TrainingReport],
    validation: Iterable[TrainingReport],
    destination: Path,
) -> TrainingResult:
    database, settings = pipeline.database, pipeline.settings.embedder

    def labelled(rows: Iterable[TrainingReport]) -> Iterator[LabelledChunks]:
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
