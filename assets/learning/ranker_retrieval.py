"""The `ranker_retrieval` asset."""

from dataclasses import astuple
from functools import partial

from assets.definition import asset
from assets.intake.outlines import OUTLINES
from assets.intake.reports import REPORTS
from assets.learning.chunks import CHUNKS, LABELLED_CHUNKS
from assets.learning.ranker import RANKER
from assets.learning.retrieval import describe_quality
from assets.step import Metadata, Step
from resources.planning.tasks import Task
from resources.store import chunks, references

RANKER_RETRIEVAL = Task(
    "ranker_retrieval",
    "1",
    settings=("retrieval.top_k",),
    rows=(REPORTS, OUTLINES, CHUNKS, LABELLED_CHUNKS),
    home_results=(RANKER,),
)


def _judge_all(step: Step) -> None:
    from pragsum.ranking.chunk_order import rank_chunks
    from pragsum.retrieval.quality import retrieval_quality
    from resources.store import analyses

    database, k, profile = step.database, step.settings.retrieval.top_k, step.pipeline.profile()
    Labelled = tuple[analyses.AnalyzedDocument, list[chunks.Span], set[int]]

    def load(report_id: str) -> Labelled | None:
        if not references.count(database, report_id):
            return None
        return (
            analyses.load(database, RANKER_RETRIEVAL.row_inputs, report_id),
            chunks.spans(database, report_id),
            chunks.relevant_positions(database, report_id, for_training=False),
        )

    def judge(labelled: Labelled | None) -> tuple[object, ...]:
        if labelled is None:
            return ()
        document, spans, relevant = labelled
        order = rank_chunks(profile.ranker, document.restore(), spans)
        return k, *astuple(retrieval_quality(order, relevant, k))

    step.update_reports(
        load,
        judge,
        partial(chunks.save_ranker_scores, database),
        # Loaded before the workers are forked, so that they share it.
        in_workers=lambda: profile.ranker is not None,
    )


@asset(RANKER_RETRIEVAL, kinds={"numpy", "postgres"}, in_batches=_judge_all)
def ranker_retrieval(step: Step) -> Metadata:
    """Precision@10, reciprocal rank and NDCG of the ranker as a retriever, beside the prototype's.

    It orders a report's chunks by its chances, averaged over each chunk's characters. Only reports
    with references are judged.
    """
    return describe_quality(step, "ranker_retrieval")
