"""The `hnsw_index` and `word_index` assets. They serve search alone, so they come late in a run."""

import random
from functools import partial

from assets.definition import CheckResult, asset, check
from assets.intake.outlines import OUTLINES
from assets.intake.reports import REPORTS
from assets.learning.retrieval import CHUNK_EMBEDDINGS
from assets.step import Metadata, Step
from resources.planning.home_state import HomeState
from resources.planning.pipeline import Pipeline
from resources.planning.tasks import Task
from resources.store import chunks, lineage, pages
from resources.store.vectors import VectorTable

_RECALL_QUERIES = 20
_LEAST_RECALL = 0.95


def _lost_index(state: HomeState) -> list[str]:
    table = VectorTable(state.database, state.home_version("embedder") or "")
    return [] if table.has_index() else [lineage.WHOLE_HOME]


HNSW_INDEX = Task(
    "hnsw_index",
    "1",
    settings=("index.m", "index.ef_construction"),
    all_rows=(CHUNK_EMBEDDINGS,),
    find_lost=_lost_index,
)
WORD_INDEX = Task("word_index", "3", rows=(REPORTS, OUTLINES))


@asset(HNSW_INDEX, kinds={"postgres"}, priority=-1)
def hnsw_index(step: Step) -> Metadata:
    """HNSW graphs over all chunk vectors, by inner product, for search across the corpus."""
    from resources.store.graphs import graphs_size, update_graphs

    table, settings = step.pipeline.vectors(), step.settings.index
    if step.stale():
        step.rows_changed = update_graphs(table, settings)
        step.record_for_home()
    return {
        "vectors": chunks.totals(step.database).chunks,
        "shards": len(table.shards()),
        "size": graphs_size(table),
        "m": settings.m,
        "ef_construction": settings.ef_construction,
        "distance": "inner product",
    }


def _index_pages(step: Step) -> None:
    from pragsum.questions.indexing import ReportIndex
    from resources.store import analyses

    database = step.database
    step.update_reports(
        partial(analyses.load, database, WORD_INDEX.row_inputs),
        lambda stored: ReportIndex.of(stored.restore()),
        partial(pages.save, database),
    )


@asset(WORD_INDEX, kinds={"python", "postgres"}, priority=-1, in_batches=_index_pages)
def word_index(step: Step) -> Metadata:
    """Each report's pages, with their parts of the outline, and an index of their words' stems."""
    pages.merge_new_keys(step.database)
    return {"dagster/table_name": f"{step.database.schema}.report_pages"}


@check(hnsw_index)
def recall_is_high(pipeline: Pipeline, _: str) -> CheckResult:
    """Recall@10 against exact search is at least 0.95, for 20 queries of one shard at random."""
    from resources.store import search
    from resources.store.graphs import built_shards

    table = pipeline.vectors()
    if not (shards := built_shards(table)):
        return CheckResult(None, {"queries": 0})
    recall = search.shard_recall(table, random.choice(shards), _RECALL_QUERIES, 10)
    fault = (
        f"The index finds under {_LEAST_RECALL:.0%} of the ten nearest chunks. "
        "Raise index.m and index.ef_construction in the settings."
    )
    return CheckResult(
        fault if recall < _LEAST_RECALL else None, {"recall": recall, "queries": _RECALL_QUERIES}
    )
