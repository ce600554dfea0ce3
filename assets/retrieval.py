"""The `chunk_embeddings` and `retrieved_chunks` assets."""

from collections.abc import Sequence
from dataclasses import astuple
from functools import partial

from assets import previews
from assets.stage import Metadata, Stage, stage_asset
from pragsum.retrieval.quality import retrieval_quality
from resources.store import chunks, references, reports
from resources.support.hashing import hash_value


def _embed(stage: Stage) -> None:
    embedder, table = stage.pipeline.profile().embedder, stage.pipeline.vectors()
    table.create(embedder.dimensions)
    texts = partial(chunks.texts, stage.database)
    # With no graph yet, their builds will take these in.
    save = partial(table.save, indexed=not any(shard.note for shard in table.shards()))
    stage.update_reports(texts, embedder.embed, save, in_workers=embedder.is_static)


@stage_asset(kinds={"numpy", "postgres"}, in_batches=_embed)
def chunk_embeddings(stage: Stage) -> Metadata:
    """A vector for each chunk, in pgvector. Each embedder has a table of its own."""
    embedder, table = stage.pipeline.profile().embedder, stage.pipeline.vectors()
    table.create(embedder.dimensions)
    table.put_in_service()
    return {
        "dagster/row_count": chunks.totals(stage.database).chunks,
        "dagster/table_name": f"{stage.database.schema}.{table.name}",
        "dimensions": embedder.dimensions,
        "embedder": table.embedder_id,
    }


def _retrieve(stage: Stage) -> None:
    database, k = stage.database, stage.settings.retrieval.top_k
    prototypes, table = stage.pipeline.profile().prototypes, stage.pipeline.vectors()

    def search(report_id: str) -> list[tuple[int, int, int, float]]:
        query = prototypes.for_language(reports.describe(database, report_id).language)
        return [tuple(row) for row in table.nearest(report_id, query, k)]

    def save(report_id: str, nearest: Sequence[tuple[int, int, int, float]]) -> int:
        scores: tuple[object, ...] = ()
        if references.count(database, report_id):
            relevant = chunks.relevant_positions(database, report_id, for_training=False)
            hits = [position in relevant for position, *_ in nearest]
            scores = (k, *astuple(retrieval_quality(hits, len(relevant), k)))
        return chunks.save_retrieved(database, report_id, nearest, scores)

    stage.update_reports(
        search,
        lambda nearest: nearest,
        save,
        version_of=lambda nearest: hash_value([(start, end) for _, start, end, _ in nearest]),
        in_workers=False,
    )


@stage_asset(kinds={"postgres"}, in_batches=_retrieve)
def retrieved_chunks(stage: Stage) -> Metadata:
    """The ten chunks of each report nearest the prototype, by exact search.

    Where a report has references, it also has precision@10, reciprocal rank and NDCG.
    """
    database, k = stage.database, stage.settings.retrieval.top_k
    by_split = chunks.retrieval_by_split(database)
    metadata: dict[str, object] = {
        "top_k": k,
        "quality": previews.table(("split", "reports", f"precision@{k}", "MRR", "NDCG"), by_split),
    }
    if test := next((row for row in by_split if row.split == "test"), None):
        metadata |= {"test_precision": test.precision, "test_mrr": test.mrr, "test_ndcg": test.ndcg}
    return metadata
