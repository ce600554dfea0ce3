"""The `meta_evaluation` asset."""

from dataclasses import astuple, replace

from assets import previews
from assets.definition import asset
from assets.evaluation.scores import SCORES
from assets.folder_reading import read_files
from assets.step import Metadata, Step
from pragsum.metrics.groups import DEFAULT_GROUP, costly_groups
from resources.planning.home_state import HomeState
from resources.planning.tasks import Task
from resources.store import lineage
from resources.store import ratings as store
from resources.support.hashing import hash_value


def _rated_inputs(state: HomeState) -> dict[str, object]:
    groups = DEFAULT_GROUP, *costly_groups(state.settings, state.home.root)
    return {**store.digests(state.database), "the metrics": hash_value(list(map(astuple, groups)))}


META_EVALUATION: Task = Task(
    "meta_evaluation",
    "1",
    all_rows=(SCORES,),
    folder="ratings",
    # Workbooks are listed so that they can be refused with advice.
    suffixes=(".jsonl", ".ndjson", ".json", ".csv", ".tsv", ".xlsx", ".xls", ".ods"),
    more_inputs=_rated_inputs,
    # It runs after the scores, but only those of summaries on a rating sheet make it stale.
    expand=lambda _: [replace(META_EVALUATION, all_rows=())],
    is_unused=lambda state: not store.has_ratings(state.database),
)


@asset(META_EVALUATION, kinds={"python", "postgres"})
def meta_evaluation(step: Step) -> Metadata:
    """How well each metric agrees with people's ratings, by document and by system.

    The ratings are the files of the home's ratings folder, and those of `pragsum ratings import`.
    """
    import msgspec

    from pragsum.metrics.ratings.reading import parse_ratings
    from resources.evaluation.ratings import correlate_ratings

    survey = step.planner.survey("ratings")
    for path, _, parsed in read_files(step, survey, parse_ratings):
        if parsed:
            store.save_file(step.database, path, msgspec.msgpack.encode(parsed))
    for stale in step.stale():
        changed, lasting, transient = correlate_ratings(
            step.planner, step.in_batches, folder_is_there=not survey.closed
        )
        step.rows_changed += changed
        if transient:
            stale.inputs[lineage.TRANSIENT] = True
        error = "; ".join(dict.fromkeys([*lasting, *transient[:1]])) or None
        step.record(
            META_EVALUATION, stale.report_id, stale.inputs, hash_value(stale.inputs), error=error
        )
    header = ("data set", "quality", "metric", "Spearman", "Kendall")
    return {
        "folder": str(survey.root),
        "strongest": previews.table(header, store.strongest_correlations(step.database)),
    }
