"""What Dagster loads. The home is `PRAGSUM_HOME`, else `./pragsum-home`."""

import dagster as dg

from assets.chunks import chunks, labelled_chunks
from assets.embedder import embedder, prototype
from assets.key_figures import key_figures
from assets.ranker import ranker
from assets.references import reference_summaries
from assets.reports import reports
from assets.retrieval import chunk_embeddings, hnsw_index, retrieved_chunks
from assets.scores import scores
from assets.summaries import summaries
from assets.warehouse import warehouse
from resources.dagster_wrappers import HomeResource
from resources.home import Home

JOB = "refresh"


def build_definitions(pipeline: HomeResource | dg.ResourceDefinition) -> dg.Definitions:
    description = "Brings the selected assets up to date. `pragsum run` launches this."
    return dg.Definitions(
        assets=[
            reports,
            reference_summaries,
            chunks,
            labelled_chunks,
            embedder,
            prototype,
            ranker,
            chunk_embeddings,
            retrieved_chunks,
            hnsw_index,
            key_figures,
            summaries,
            scores,
            warehouse,
        ],
        jobs=[dg.define_asset_job(JOB, description=description)],
        resources={"pipeline": pipeline},
        # A process for each step would import everything again. The assets use all cores anyway.
        executor=dg.in_process_executor,
    )


defs = build_definitions(HomeResource(path=str(Home.find().root)))
