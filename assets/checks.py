"""Checks that run with their assets. Each reads a bounded part of the home, however large it is."""

import inspect
import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from statistics import fmean

import dagster as dg

from assets.stage import Metadata, as_step
from resources.planning.pipeline import Pipeline
from resources.store import checks as store
from resources.store import lineage, models, search
from resources.store.graphs import built_shards

_OTHER_REPORTS = 50
_RECALL_QUERIES = 20
_LEAST_RECALL = 0.95
_BASELINE = "lead"
_MOST_NAMED = 5
# In place of the fault, which may name reports that `pragsum remove` could not take out of Dagster.
_SEE_STATUS = "`pragsum status` says what is wrong, and what to do."


@dataclass(frozen=True)
class Finding:
    # What is wrong and what to do about it, if anything.
    fault: str | None
    metadata: Metadata
    # Each case of it is a failure on record already, so it is not reported a second time.
    is_known: bool = False


def _check(asset: str) -> Callable[[Callable[[Pipeline, str], Finding]], dg.AssetChecksDefinition]:
    """A failure also goes into the record, from where `run` and `status` report it."""

    def define(look: Callable[[Pipeline, str], Finding]) -> dg.AssetChecksDefinition:
        name, severities = look.__name__, dg.AssetCheckSeverity

        # After the summaries, and before the warehouse, which lists failures.
        @dg.asset_check(
            asset=asset,
            name=name,
            description=inspect.getdoc(look),
            op_tags={"dagster/priority": -1},
        )
        def check(
            context: dg.AssetCheckExecutionContext, pipeline: dg.ResourceParam[Pipeline]
        ) -> dg.AssetCheckResult:
            database, run_id = pipeline.database, context.run.run_id
            with as_step(pipeline):
                found = look(pipeline, run_id)
                store.record(database, name, None if found.is_known else found.fault, run_id)
                database.commit()
            return dg.AssetCheckResult(
                passed=found.fault is None,
                description=found.fault and _SEE_STATUS,
                severity=severities.WARN if found.is_known else severities.ERROR,
                metadata=dict(found.metadata),
            )

        return check

    return define


def _some(report_ids: Sequence[str]) -> str:
    more = len(report_ids) - _MOST_NAMED
    return ", ".join(report_ids[:_MOST_NAMED]) + f" and {more:,} more" * (more > 0)


@_check("summaries")
def every_readable_report_has_a_summary(pipeline: Pipeline, _: str) -> Finding:
    """Each report that could be read has a summary by the default method."""
    without = store.without_summary(pipeline.database)
    lost = [row.report_id for row in without if not row.has_failed]
    for task in lineage.tasks_under(pipeline.database, "summaries") if lost else ():
        lineage.mark_lost(pipeline.database, task, lost)
    advice = "Run again to make them." if lost else "The table failures says why."
    fault = f"There is no summary of {_some(lost or [row.report_id for row in without])}. {advice}"
    return Finding(fault if without else None, {"without_a_summary": len(without)}, not lost)


@_check("chunk_embeddings")
def vectors_are_complete_and_finite(pipeline: Pipeline, run_id: str) -> Finding:
    """Each chunk has one vector, of unit length: in this run's reports, and 50 others at random."""
    checked = store.made_lately(pipeline.database, "chunk_embeddings", run_id, _OTHER_REPORTS)
    fault = None
    if unsound := pipeline.vectors().unsound(checked):
        lineage.mark_lost(pipeline.database, "chunk_embeddings", unsound)
        lineage.mark_lost(pipeline.database, "hnsw_index")
        fault = f"Vectors of {_some(unsound)} are missing or damaged. Run again to make them anew."
    return Finding(fault, {"reports_checked": len(checked), "unsound": len(unsound)})


# With the scores, as a new test report, a new split and a new model all lead to them.
@_check("scores")
def no_test_report_was_trained_on(pipeline: Pipeline, _: str) -> Finding:
    """No model in use has learned from the content of a report that is in the test split."""
    leaked = models.leaked_test_reports(pipeline.database)
    fault = (
        f"A model in use was trained on the content of {_some(leaked)}, in the test split, so the "
        "leaderboard flatters it. Take those out with `pragsum remove`, or `pragsum rollback`."
    )
    return Finding(fault if leaked else None, {"test_reports_trained_on": len(leaked)})


@_check("hnsw_index")
def recall_is_high(pipeline: Pipeline, _: str) -> Finding:
    """Recall@10 against exact search is at least 0.95, for 20 queries of one shard at random."""
    table = pipeline.vectors()
    if not (shards := built_shards(table)):
        return Finding(None, {"queries": 0})
    recall = search.shard_recall(table, random.choice(shards), _RECALL_QUERIES, 10)
    fault = (
        f"The index finds under {_LEAST_RECALL:.0%} of the ten nearest chunks. "
        "Raise index.m and index.ef_construction in the settings."
    )
    return Finding(
        fault if recall < _LEAST_RECALL else None, {"recall": recall, "queries": _RECALL_QUERIES}
    )


@_check("scores")
def quality_is_not_below_the_baseline(pipeline: Pipeline, _: str) -> Finding:
    """On the test split, the default method's ROUGE-2 is not significantly lower than `lead`'s."""
    from pragsum.metrics.statistics import ALPHA, randomization_test

    if not (pairs := store.against_baseline(pipeline.database, _BASELINE, "fns_rouge2")):
        return Finding(None, {"test_reports": 0})
    ours, theirs = zip(*pairs, strict=True)
    default, baseline = fmean(ours), fmean(theirs)
    fault = None
    if default < baseline and randomization_test(ours, theirs).p_value < ALPHA:
        fault = (
            f"The default method scores significantly below {_BASELINE} on the test reports. "
            "See the leaderboard; then try `pragsum rollback`, or another summaries.method."
        )
    return Finding(
        fault, {"test_reports": len(pairs), "rouge2": default, "baseline_rouge2": baseline}
    )
