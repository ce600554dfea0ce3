"""The `scores` asset."""

from dataclasses import dataclass

from assets import previews
from assets.definition import CheckResult, asset, check, name_some
from assets.evaluation.outside_summaries import BY_SYSTEM
from assets.intake.references import REFERENCES
from assets.intake.reports import REPORTS
from assets.step import Metadata, Step
from assets.summaries.method_tasks import BY_METHOD
from pragsum.errors import PragsumError, UnavailableError, UsageError
from pragsum.metrics.recipes import DEFAULT_GROUP, Group, chosen_metrics, costly_groups
from pragsum.metrics.registry import METRICS
from pragsum.metrics.scorer import Score, Scorer
from pragsum.profile import Profile
from resources.planning.pipeline import Pipeline
from resources.planning.tasks import Results, Task
from resources.store import checks, lineage, models, references, reports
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


_HEADLINE = "fns_rouge2"
_BASELINE = "lead"
_LEFT_OUT = Score(None, "scores.test_only is on, and the report is not in the test split")


@dataclass(frozen=True)
class _Pending:
    """Those of a report's summaries whose scores in one group are out of date."""

    report_id: str
    texts: dict[int, str]
    references: list[str]
    source: str | None
    language: str | None
    is_left_out: bool
    made_from: str
    # The version of all of the report's scores in the group.
    version: str


@dataclass(frozen=True)
class _Scored:
    outcomes: dict[int, tuple[dict[str, Score], list[PragsumError]]]
    made_from: str
    version: str


def _score_all(step: Step) -> None:
    for group in (DEFAULT_GROUP, *costly_groups(step.settings, step.pipeline.home.root)):
        _score_group(step, group)


def _score_group(step: Step, group: Group) -> None:
    def score(pending: _Pending) -> _Scored:
        home, settings = step.pipeline.home.root, step.settings
        profile = Profile(home=home, given_settings=settings, report_id=pending.report_id)
        scorer = Scorer(
            pending.references, pending.source, pending.language, group.metrics, profile=profile
        )
        left_out = dict.fromkeys(group.metrics, _LEFT_OUT)
        outcomes = {
            key: (left_out, []) if pending.is_left_out else scorer.attempt(text)
            for key, text in pending.texts.items()
        }
        return _Scored(outcomes, pending.made_from, pending.version)

    step.update_reports(
        lambda report_id: _load(step, group, report_id),
        score,
        lambda _, scored: _save(step, group, scored),
        task=Results(scoring_task(group)),
        version_of=lambda scored: scored.version,
        in_workers=group.can_fork,
        threads=group.threads(step.settings),
    )


def _load(step: Step, group: Group, report_id: str) -> _Pending:
    database = step.database
    report = store.basis(database, report_id)
    rows = store.summaries_of(database, report_id, group.name)
    is_left_out = bool(group.uses) and step.settings.scores.test_only and report.split != "test"
    inputs = {"source": report.text_hash, "references": report.hashes}
    needed = {name: hashes for name, hashes in inputs.items() if group.needs(name)}
    made_from = hash_value([group.code_version, group.recipe, needed, report.language, is_left_out])
    texts = {row.summary_id: row.text for row in rows if row.made_from != made_from}
    to_load = needed if texts and not is_left_out else {}
    return _Pending(
        report_id,
        texts,
        references.as_given(database, report_id) if "references" in to_load else [],
        reports.text(database, report_id) if "source" in to_load else None,
        report.language,
        is_left_out,
        made_from,
        hash_value([made_from, report.split, [row.summary_id for row in rows]]),
    )


def _save(step: Step, group: Group, scored: _Scored) -> int:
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
