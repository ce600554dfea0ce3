"""The `scores` asset."""

from functools import partial
from typing import TYPE_CHECKING

from assets import previews
from assets.definition import CheckResult, asset, check, name_some
from assets.evaluation.outside_summaries import BY_SYSTEM
from assets.intake.references import REFERENCES
from assets.intake.reports import REPORTS
from assets.step import Metadata, Step
from assets.summaries.method_tasks import BY_METHOD
from pragsum.errors import UnavailableError, UsageError
from pragsum.metrics.groups import DEFAULT_GROUP, Group, chosen_metrics, costly_groups
from pragsum.metrics.registry import METRICS
from resources.planning.pipeline import Pipeline
from resources.planning.tasks import Results, Task
from resources.store import checks, lineage, models
from resources.store import scores as store
from resources.store.task_names import COSTLY_SCORES, scoring_task
from resources.support.hashing import hash_value


def _costly_task(group: Group) -> Task:
    # The version of `scores` names the report's summaries, its text and its references.
    return Task(
        scoring_task(group),
        group.code_version,
        settings=("scores.test_only",),
        rows=(SCORES,),
        more_inputs=lambda _: group.recipe,
    )


SCORES = Task(
    "scores",
    DEFAULT_GROUP.code_version,
    rows=(REPORTS, REFERENCES),
    optional_rows=(BY_METHOD, BY_SYSTEM),
)
COSTLY_METRICS = Task(
    COSTLY_SCORES,
    "1",
    expand=lambda state: map(_costly_task, costly_groups(state.settings, state.home.root)),
)
DEFINITIONS = Task(
    "scores/definitions",
    hash_value(repr(METRICS))[:8],
    more_inputs=lambda state: {"the metrics": sorted(chosen_metrics(state.settings))},
)


if TYPE_CHECKING:
    from resources.evaluation.scoring import Scored

_HEADLINE = "fns_rouge2"
_BASELINE = "lead"


def _score_all(step: Step) -> None:
    for group in (DEFAULT_GROUP, *costly_groups(step.settings, step.pipeline.home.root)):
        _score_group(step, group)


def _score_group(step: Step, group: Group) -> None:
    from resources.evaluation.scoring import load_pending, score

    step.update_reports(
        partial(load_pending, step.planner, group),
        partial(score, step.planner, group),
        lambda _, scored: _save(step, group, scored),
        task=Results(scoring_task(group)),
        version_of=lambda scored: scored.version,
        in_workers=group.can_fork,
        threads=group.threads(step.settings),
    )


def _save(step: Step, group: Group, scored: "Scored") -> int:
    """What failed is saved too, with its reason, and stays out of date."""
    outcomes = scored.outcomes.items()
    changed = store.save_scores(step.database, {key: each[0] for key, each in outcomes})
    made_from = {key: "" if faults else scored.made_from for key, (_, faults) in outcomes}
    store.record_scorings(step.database, group.name, made_from)
    if fault := next((faults[0] for _, (_, faults) in outcomes if faults), None):
        step.rows_changed += changed
        # A wrong model or server is not the report's fault.
        raise UnavailableError(str(fault)) if isinstance(fault, UsageError) else fault
    return changed


@asset(SCORES, COSTLY_METRICS, DEFINITIONS, kinds={"python", "postgres"}, in_batches=_score_all)
def scores(step: Step) -> Metadata:
    """Each summary against its report's references, against the report, and by itself.

    The cheap metrics are always on, and `scores.metrics` adds those that need a model or an LLM.
    A metric that doesn't apply is null, with a reason.
    """
    database, metrics = step.database, chosen_metrics(step.settings)
    costly = costly_groups(step.settings, step.pipeline.home.root)
    if step.stale(DEFINITIONS):
        groups = [group.name for group in (DEFAULT_GROUP, *costly)]
        step.rows_changed += store.define_metrics(database, metrics, groups)
        lineage.forget_others(database, COSTLY_SCORES, list(map(scoring_task, costly)))
        step.record_for_home(task=DEFINITIONS)
    means = store.test_means(database, ["rouge2", _HEADLINE, *(group.name for group in costly)])
    return {
        "metrics": ", ".join(metrics),
        "test_means": previews.table(("preset", "method", "metric", "mean", "summaries"), means),
        **{
            f"test_{_HEADLINE}_{row.method}": row.value
            for row in means
            if (row.preset, row.metric) == ("report", _HEADLINE)
        },
    }


# With the scores, as a new test report, a new split and a new model all lead to them.
@check(scores)
def no_test_report_was_trained_on(pipeline: Pipeline, _: str) -> CheckResult:
    """No model in use has learned from the content of a report that is in the test split."""
    leaked = models.leaked_test_reports(pipeline.database)
    fault = (
        f"A model in use was trained on the content of {name_some(leaked)}, in the test split, "
        "so the leaderboard flatters it. Take those out with `pragsum remove`, or "
        "`pragsum rollback`."
    )
    return CheckResult(fault if leaked else None, {"test_reports_trained_on": len(leaked)})


@check(scores)
def quality_is_not_below_the_baseline(pipeline: Pipeline, _: str) -> CheckResult:
    """On the test split, the default method's ROUGE-2 is not significantly lower than `lead`'s."""
    from statistics import fmean

    from pragsum.metrics.statistics import ALPHA, randomization_test

    if not (pairs := checks.against_baseline(pipeline.database, _BASELINE, "fns_rouge2")):
        return CheckResult(None, {"test_reports": 0})
    ours, theirs = zip(*pairs, strict=True)
    default, baseline = fmean(ours), fmean(theirs)
    fault = None
    if default < baseline and randomization_test(ours, theirs).p_value < ALPHA:
        fault = (
            f"The default method scores significantly below {_BASELINE} on the test reports. "
            "See the leaderboard; then try `pragsum rollback`, or another summaries.method."
        )
    return CheckResult(
        fault, {"test_reports": len(pairs), "rouge2": default, "baseline_rouge2": baseline}
    )
