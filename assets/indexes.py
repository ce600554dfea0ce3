"""The `hnsw_index` and `word_index` assets. They serve search alone, so they come late in a run."""

from functools import partial

from assets.stage import Metadata, Stage, stage_asset
from pragsum.retrieval.words import word_lists
from resources.store import chunks, search
from resources.store.graphs import graphs_size, update_graphs


@stage_asset(kinds={"postgres"}, priority=-1)
def hnsw_index(stage: Stage) -> Metadata:
    """HNSW graphs over all chunk vectors, by inner product, for search across the corpus."""
    table, settings = stage.pipeline.vectors(), stage.settings.index
    if stage.stale():
        stage.rows_changed = update_graphs(table, settings)
        stage.record_whole()
    return {
        "vectors": chunks.totals(stage.database).chunks,
        "shards": len(table.shards()),
        "size": graphs_size(table),
        "m": settings.m,
        "ef_construction": settings.ef_construction,
        "distance": "inner product",
    }


def _list_words(stage: Stage) -> None:
    database = stage.database
    stage.update_reports(
        partial(chunks.texts, database), word_lists, partial(search.save_words, database)
    )


@stage_asset(kinds={"python", "postgres"}, priority=-1, in_batches=_list_words)
def word_index(stage: Stage) -> Metadata:
    """The words of each chunk, so that Postgres full-text search finds names and phrases."""
    return {"dagster/table_name": f"{stage.database.schema}.chunk_words"}
