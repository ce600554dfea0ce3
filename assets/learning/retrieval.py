"""The `chunk_embeddings` and `retrieved_chunks` assets."""

from collections.abc import Iterable, Sequence
from dataclasses import astuple
from functools import partial

from assets import previews
from assets.definition import CheckResult, asset, check, name_some
from assets.intake.reports import REPORTS
from assets.learning.chunks import CHUNKS, LABELLED_CHUNKS
from assets.learning.embedder import EMBEDDER, PROTOTYPE
from assets.step import Metadata, Step
from pragsum.settings.learning import STARTER
from resources.planning.home_state import HomeState
from resources.planning.pipeline import Pipeline
from resources.planning.tasks import Task
from resources.store import checks, chunks, lineage, references, reports
from resources.store.vectors import NearChunk, VectorTable
from resources.support.hashing import hash_value

_OTHER_REPORTS = 50


def _transformer_version(state: HomeState) -> dict[str, object]:
    """Transformers have their own code version, which homes on the starter don't depend on."""
    return {} if state.settings.embedder.model == STARTER else {"transformer code": "2"}


def _lost_vectors(state: HomeState) -> Iterable[str]:
    is_lost = VectorTable(state.database, state.home_version("embedder") or "").is_lost()
    return lineage.versions(state.database, "chunk_embeddings") if is_lost else []


CHUNK_EMBEDDINGS = Task(
    "chunk_embeddings",
    "1",
    rows=(CHUNKS,),
    home_results=(EMBEDDER,),
    more_inputs=_transformer_version,
    find_lost=_lost_vectors,
)
RETRIEVED_CHUNKS = Task(
    "retrieved_chunks",
    "1",
    settings=("retrieval.top_k",),
    rows=(REPORTS, CHUNK_EMBEDDINGS, LABELLED_CHUNKS),
    home_results=(PROTOTYPE,),
)


def _embed(step: Step) -> None:
    embedder, table = step.pipeline.profile().embedder, step.pipeline.vectors()
    table.create(embedder.dimensions)
    texts = partial(chunks.texts, step.database)
    # If no graph is built yet, the first build will include these vectors.
    save = partial(table.save, indexed=not any(shard.note for shard in table.shards()))
    step.update_reports(texts, embedder.embed, save, in_workers=embedder.is_static)


@asset(CHUNK_EMBEDDINGS, kinds={"numpy", "postgres"}, in_batches=_embed)
def chunk_embeddings(step: Step) -> Metadata:
    """A vector for each chunk, in pgvector. Each embedder has a table of its own."""
    embedder, table = step.pipeline.profile().embedder, step.pipeline.vectors()
    table.create(embedder.dimensions)
    table.put_in_service()
    return {
        "dagster/row_count": chunks.totals(step.database).chunks,
        "dagster/table_name": f"{step.database.schema}.{table.name}",
        "dimensions": embedder.dimensions,
        "embedder": table.embedder_id,
    }


def _retrieve(step: Step) -> None:
    from pragsum.retrieval.quality import retrieval_quality

    database, k = step.database, step.settings.retrieval.top_k
    prototypes, table = step.pipeline.profile().prototypes, step.pipeline.vectors()

    def search(report_id: str) -> list[NearChunk]:
        query = prototypes.for_language(reports.describe(database, report_id).language)
        return table.nearest(report_id, query, k)

    def save(report_id: str, nearest: Sequence[NearChunk]) -> int:
        scores: tuple[object, ...] = ()
        if references.count(database, report_id):
            relevant = chunks.relevant_positions(database, report_id, for_training=False)
            order = [position for position, *_ in nearest]
            scores = (k, *astuple(retrieval_quality(order, relevant, k)))
        return chunks.save_retrieved(database, report_id, nearest, scores)

    step.update_reports(
        search,
        lambda nearest: nearest,
        save,
        version_of=lambda nearest: hash_value([(start, end) for _, start, end, _ in nearest]),
        in_workers=False,
    )


@asset(RETRIEVED_CHUNKS, kinds={"postgres"}, in_batches=_retrieve)
def retrieved_chunks(step: Step) -> Metadata:
    """The ten chunks of each report nearest the prototype, by exact search.

    Where a report has references, it also has precision@10, reciprocal rank and NDCG.
    """
    return describe_quality(step, "retrieval_scores")


def describe_quality(step: Step, table: chunks.ScoresTable) -> Metadata:
    k, by_split = step.settings.retrieval.top_k, chunks.retrieval_by_split(step.database, table)
    metadata: dict[str, object] = {
        "top_k": k,
        "quality": previews.table(("split", "reports", f"precision@{k}", "MRR", "NDCG"), by_split),
    }
    if test := next((row for row in by_split if row.split == "test"), None):
        metadata |= {"test_precision": test.precision, "test_mrr": test.mrr, "test_ndcg": test.ndcg}
    return metadata


@check(chunk_embeddings)
def vectors_are_complete_and_finite(pipeline: Pipeline, run_id: str) -> CheckResult:
    """Each chunk has one vector, of unit length: in this run's reports, and 50 others at random."""
    checked = checks.recent_and_random_reports(
        pipeline.database, "chunk_embeddings", run_id, _OTHER_REPORTS
    )
    fault = None
    if damaged := pipeline.vectors().damaged(checked):
        lineage.mark_lost(pipeline.database, "chunk_embeddings", damaged)
        lineage.mark_lost(pipeline.database, "hnsw_index")
        fault = (
            f"Vectors of {name_some(damaged)} are missing or damaged. Run again to make them anew."
        )
    return CheckResult(fault, {"reports_checked": len(checked), "unsound": len(damaged)})
