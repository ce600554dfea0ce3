"""The tasks that chunk, train, embed and index."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import TYPE_CHECKING

from pragsum.retrieval.model_names import is_e5
from pragsum.settings.learning import STARTER
from resources.learning.model_files import ModelFiles, starter_version
from resources.store import lineage, models, references
from resources.store.lineage import WHOLE_HOME
from resources.store.vectors import VectorTable
from resources.support.hashing import hash_files, hash_value
from resources.tasks.intake import TEXT
from resources.tasks.task import Task

if TYPE_CHECKING:
    from resources.planning.planner import Planner

EXAMPLES_INPUT = "training references"
_START = "the starting model"
# A change in one of these is the user's choice of model, and needs no significant gain.
START_INPUTS = {_START, "training.enabled"}

_CHUNKING = ("chunks.size", "chunks.minimum")
_TRAINING = ("training.enabled", "training.seed")
_EXAMPLES = ("reference_summaries", "labelled_chunks")
_TUNING = ("model", "trust_remote_code", "margin", "epochs", "max_steps", "learning_rate")


def start_version(planner: "Planner", kind: str) -> str:
    """The version of the model that training starts from: its files' hash, or its hub name."""
    named = (planner.settings.ranker if kind == "ranker" else planner.settings.embedder).model
    if named == STARTER:
        return starter_version(kind)
    folder = planner.home.resolve(named)
    version = hash_files([folder]) if folder.is_dir() else named
    # The home's copy of an E5 model holds its prompts, which the files that were named lack.
    return f"{version} with prompts" if kind == "embedder" and is_e5(named) else version


def examples_version(planner: "Planner") -> str:
    return hash_value([(row.split, row.version) for row in references.examples(planner.database)])


def _model_inputs(kind: str, planner: "Planner") -> dict[str, object]:
    inputs: dict[str, object] = {_START: start_version(planner, kind)}
    if planner.settings.training.enabled and not planner.has_learned(kind):
        inputs[EXAMPLES_INPUT] = examples_version(planner)
    return inputs


def _model_losses(kind: str, planner: "Planner") -> list[str]:
    files = ModelFiles(planner.home)
    if kind in models.DECIDING:
        standing = models.standing(models.decisions(planner.database, kind))
        if not files.has(standing):
            return [WHOLE_HOME]
    # The prototype puts its embedder in use with it.
    is_in_use = kind == "embedder" or files.in_use().get(kind) == planner.model_id(kind)
    return [] if is_in_use else [WHOLE_HOME]


def _prototype_inputs(planner: "Planner") -> dict[str, object]:
    """A prototype is promoted or rolled back together with its embedder."""
    history = models.decisions(planner.database, "embedder")
    return {"the embedder's decision": history[-1].decision_id if history else None}


def _embedding_inputs(planner: "Planner") -> dict[str, object]:
    """Transformers have their own code version, so raising it spares the starter's homes."""
    return {} if planner.settings.embedder.model == STARTER else {"transformer code": "2"}


def _vector_losses(planner: "Planner") -> Iterable[str]:
    is_lost = VectorTable(planner.database, planner.model_id("embedder") or "").is_lost()
    return lineage.versions(planner.database, "chunk_embeddings") if is_lost else []


def _index_losses(planner: "Planner") -> list[str]:
    table = VectorTable(planner.database, planner.model_id("embedder") or "")
    return [] if table.has_index() else [WHOLE_HOME]


def _model(kind: str) -> Callable[..., Task]:
    inputs = _prototype_inputs if kind == "prototype" else partial(_model_inputs, kind)
    return partial(Task, kind, more_inputs=inputs, losses=partial(_model_losses, kind))


TASKS = (
    Task("chunks", "1", _CHUNKING, rows=(TEXT,)),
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
    _model("prototype")("1", models=("embedder",), learns_from=_EXAMPLES),
    _model("ranker")(
        "1", (*_TRAINING, "ranker.model", "ranker.epochs"), learns_from=("reports", *_EXAMPLES)
    ),
    Task(
        "chunk_embeddings",
        "1",
        rows=("chunks",),
        models=("embedder",),
        more_inputs=_embedding_inputs,
        losses=_vector_losses,
    ),
    Task(
        "retrieved_chunks",
        "1",
        ("retrieval.top_k",),
        rows=("reports", "chunk_embeddings", "labelled_chunks"),
        models=("prototype",),
    ),
    Task("word_index", "1", rows=("chunks",)),
    Task(
        "hnsw_index",
        "1",
        ("index.m", "index.ef_construction"),
        whole=("chunk_embeddings",),
        losses=_index_losses,
    ),
)
