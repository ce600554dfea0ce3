"""The tasks that chunk, train, embed and index."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from pragsum.settings.learning import STARTER
from resources.hashing import hash_files, hash_value
from resources.model_files import ModelFiles, starter_version
from resources.store import references
from resources.store.lineage import WHOLE_HOME
from resources.store.vectors import VectorTable
from resources.tasks.task import Task

if TYPE_CHECKING:
    from resources.planner import Planner

EXAMPLES_INPUT = "training references"

_CHUNKING = ("chunks.size", "chunks.minimum")
_TRAINING = ("training.enabled", "training.seed")
_EXAMPLES = ("reference_summaries", "labelled_chunks")
_TUNING = ("model", "trust_remote_code", "margin", "epochs", "max_steps", "learning_rate")


def start_version(planner: "Planner", kind: str) -> str:
    """Of the model that training starts from. One on the hub goes by its name alone."""
    named = (planner.settings.ranker if kind == "ranker" else planner.settings.embedder).model
    if named == STARTER:
        return starter_version(kind)
    folder = planner.home.resolve(named)
    return hash_files([folder]) if folder.is_dir() else named


def examples_version(planner: "Planner") -> str:
    return hash_value([(row.split, row.version) for row in references.examples(planner.database)])


def _model_inputs(kind: str, planner: "Planner") -> dict[str, object]:
    inputs: dict[str, object] = {"the starting model": start_version(planner, kind)}
    if planner.settings.training.enabled and not planner.has_learned(kind):
        inputs[EXAMPLES_INPUT] = examples_version(planner)
    return inputs


def _model_losses(kind: str, planner: "Planner") -> list[str]:
    models = ModelFiles(planner.home)
    # The prototype puts its embedder in use with it.
    is_in_use = kind == "embedder" or kind in models.in_use()
    return (
        [] if is_in_use and models.folder(planner.model_id(kind) or kind).is_dir() else [WHOLE_HOME]
    )


def _index_losses(planner: "Planner") -> list[str]:
    table = VectorTable(planner.database, planner.model_id("embedder") or "")
    return [] if table.has_index() else [WHOLE_HOME]


def _model(kind: str) -> Callable[..., Task]:
    inputs, losses = partial(_model_inputs, kind), partial(_model_losses, kind)
    return partial(Task, kind, more_inputs=inputs, losses=losses)


TASKS = (
    Task("chunks", "1", _CHUNKING, rows=("reports",)),
    Task(
        "labelled_chunks",
        "1",
        ("labels.training_threshold", "labels.judging_threshold"),
        rows=("chunks", "reference_summaries"),
    ),
    _model("embedder")(
        "1",
        (
            *_TRAINING,
            *_CHUNKING,
            "labels.training_threshold",
            *(f"embedder.{key}" for key in _TUNING),
        ),
        learns_from=_EXAMPLES,
    ),
    _model("prototype")(
        "1", ("training.enabled", *_CHUNKING), models=("embedder",), learns_from=_EXAMPLES
    ),
    _model("ranker")(
        "1", (*_TRAINING, "ranker.model", "ranker.epochs"), learns_from=("reports", *_EXAMPLES)
    ),
    Task("chunk_embeddings", "1", rows=("chunks",), models=("embedder",)),
    Task(
        "retrieved_chunks",
        "1",
        ("retrieval.top_k",),
        rows=("chunk_embeddings", "labelled_chunks"),
        models=("prototype",),
    ),
    Task(
        "hnsw_index",
        "1",
        ("index.m", "index.ef_construction"),
        whole=("chunk_embeddings",),
        losses=_index_losses,
    ),
)
