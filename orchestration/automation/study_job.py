"""The job that runs the paper's retrieval study."""

import dagster as dg

from assets import previews
from orchestration.adapter.steps import as_step, dagster_metadata
from resources.learning.study import run_study
from resources.planning.pipeline import Pipeline
from resources.store import study as store


@dg.op
def compare_retrieval(context: dg.OpExecutionContext, pipeline: dg.ResourceParam[Pipeline]) -> None:
    """Varies split references, cleaning, chunking, chunk size, embedder and retriever in turn."""
    with as_step(pipeline):
        run_study(pipeline, context.run.run_id)
    saved = store.of_run(pipeline.database, context.run.run_id)
    results = previews.table(store.HEADER, store.shown(saved))
    context.add_output_metadata(dagster_metadata({"results": results}))


@dg.job
def study() -> None:
    """Compares ways to chunk, clean and embed on the home's references, into `retrieval_study`."""
    compare_retrieval()
