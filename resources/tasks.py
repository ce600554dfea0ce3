"""What is made from what. The planner, the assets and Dagster's graph all follow this one table."""

from dataclasses import dataclass
from functools import cache

from pragsum.metrics import METRICS
from pragsum.summarizers import METHODS, Method

# Raise a code version when that code's output changes, and homes make its rows anew.
READER_VERSION = "1"
WAREHOUSE = "warehouse"


@dataclass(frozen=True)
class Task:
    """One step of an asset: `summaries/lead` belongs to `summaries`."""

    name: str
    code_version: str
    settings: tuple[str, ...] = ()
    # Tasks whose rows for the same report it reads. A task with none is for the whole home.
    rows: tuple[str, ...] = ()
    # Tasks whose one result for the whole home it reads.
    models: tuple[str, ...] = ()
    # Tasks of which it reads all rows at once.
    whole: tuple[str, ...] = ()
    # Tasks that it learns from. Once it has learned, changes in them no longer make it stale.
    learns_from: tuple[str, ...] = ()

    @property
    def asset(self) -> str:
        return self.name.partition("/")[0]


def _summarizing(method: Method) -> Task:
    return Task(
        f"summaries/{method.name}",
        method.code_version,
        settings=("summaries.words",),
        rows=("reports", "retrieved_chunks") if method.needs == "retrieval" else ("reports",),
        models=("ranker",) if method.needs == "ranker" else (),
    )


def _scoring(method: Method) -> Task:
    rows = (f"summaries/{method.name}", "reference_summaries")
    return Task(f"scores/{method.name}", f"1 {' '.join(METRICS)}", rows=rows)


_CHUNKING = ("chunks.size", "chunks.minimum")
_TRAINING = ("training.enabled", "training.seed")
_EXAMPLES = ("reference_summaries", "labelled_chunks")
_TUNING = ("model", "trust_remote_code", "margin", "epochs", "max_steps", "learning_rate")

# In an order in which they can run.
_BEFORE_WAREHOUSE = (
    Task("reports", READER_VERSION),
    Task("reference_summaries", "1", whole=("reports",)),
    Task("chunks", "1", _CHUNKING, rows=("reports",)),
    Task(
        "labelled_chunks",
        "1",
        ("labels.training_threshold", "labels.judging_threshold"),
        rows=("chunks", "reference_summaries"),
    ),
    Task(
        "embedder",
        "1",
        (
            *_TRAINING,
            *_CHUNKING,
            "labels.training_threshold",
            *(f"embedder.{key}" for key in _TUNING),
        ),
        learns_from=_EXAMPLES,
    ),
    Task(
        "prototype",
        "1",
        ("training.enabled", *_CHUNKING),
        models=("embedder",),
        learns_from=_EXAMPLES,
    ),
    Task(
        "ranker",
        "1",
        (*_TRAINING, "ranker.model", "ranker.epochs"),
        learns_from=("reports", *_EXAMPLES),
    ),
    Task("chunk_embeddings", "1", rows=("chunks",), models=("embedder",)),
    Task(
        "retrieved_chunks",
        "1",
        ("retrieval.top_k",),
        rows=("chunk_embeddings", "labelled_chunks"),
        models=("prototype",),
    ),
    Task("key_figures", "1", rows=("reports",)),
    *map(_summarizing, METHODS.values()),
    # `rows` gains the default method's task, which the settings name.
    Task("summaries/files", "1", ("summaries.method",), rows=("reports", "key_figures")),
    *map(_scoring, METHODS.values()),
    Task("hnsw_index", "1", ("index.m", "index.ef_construction"), whole=("chunk_embeddings",)),
)
TASKS = {
    task.name: task
    for task in (
        *_BEFORE_WAREHOUSE,
        Task(WAREHOUSE, "1", whole=tuple(task.name for task in _BEFORE_WAREHOUSE)),
    )
}
ASSETS = tuple(dict.fromkeys(task.asset for task in TASKS.values()))


def tasks_of(asset: str) -> list[Task]:
    return [task for task in TASKS.values() if task.asset == asset]


def inputs_of(asset: str, *, learning: bool = True) -> set[str]:
    """The assets that this one reads."""
    return {
        TASKS[name].asset
        for task in tasks_of(asset)
        for name in (*task.rows, *task.models, *task.whole, *(task.learns_from if learning else ()))
    } - {asset}


@cache
def ancestors_of(asset: str) -> frozenset[str]:
    parents = inputs_of(asset)
    return frozenset(parents).union(*map(ancestors_of, parents))
