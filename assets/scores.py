"""The `scores` asset."""

from dataclasses import dataclass

from assets import previews
from assets.stage import Metadata, Stage, stage_asset
from pragsum.errors import PragsumError, UnavailableError, UsageError
from pragsum.metrics.recipes import DEFAULT_GROUP, Group, chosen_metrics, costly_groups
from pragsum.metrics.scorer import Score, Scorer
from pragsum.profile import Profile
from resources.store import lineage, references, reports
from resources.store import scores as store
from resources.support.hashing import hash_value
from resources.tasks.scores import COSTLY, DEFINITIONS, task_name

_HEADLINE = "fns_rouge2"
_LEFT_OUT = Score(None, "scores.test_only is on, and the report is not in the test split")


@dataclass(frozen=True)
class _Work:
    """Those of a report's summaries whose scores in one group are out of date."""

    report_id: str
    texts: dict[int, str]
    references: list[str]
    source: str | None
    language: str | None
    is_left_out: bool
    made_from: str
    # Names all of the report's scores in the group.
    version: str


@dataclass(frozen=True)
class _Scored:
    outcomes: dict[int, tuple[dict[str, Score], list[PragsumError]]]
    made_from: str
    version: str


def _score_all(stage: Stage) -> None:
    for group in (DEFAULT_GROUP, *costly_groups(stage.settings, stage.pipeline.home.root)):
        _score_group(stage, group)


def _score_group(stage: Stage, group: Group) -> None:
    def score(work: _Work) -> _Scored:
        home, settings = stage.pipeline.home.root, stage.settings
        profile = Profile(home=home, given_settings=settings, report_id=work.report_id)
        scorer = Scorer(work.references, work.source, work.language, group.metrics, profile=profile)
        left_out = dict.fromkeys(group.metrics, _LEFT_OUT)
        outcomes = {
            key: (left_out, []) if work.is_left_out else scorer.attempt(text)
            for key, text in work.texts.items()
        }
        return _Scored(outcomes, work.made_from, work.version)

    stage.update_reports(
        lambda report_id: _load(stage, group, report_id),
        score,
        lambda _, scored: _save(stage, group, scored),
        task=task_name(group),
        version_of=lambda scored: scored.version,
        in_workers=group.can_fork,
        threads=group.threads(stage.settings),
    )


def _load(stage: Stage, group: Group, report_id: str) -> _Work:
    database = stage.database
    report = store.basis(database, report_id)
    rows = store.summaries_of(database, report_id, group.name)
    is_left_out = bool(group.uses) and stage.settings.scores.test_only and report.split != "test"
    inputs = {"source": report.text_hash, "references": report.hashes}
    needed = {name: hashes for name, hashes in inputs.items() if group.needs(name)}
    made_from = hash_value([group.code_version, group.recipe, needed, report.language, is_left_out])
    texts = {row.summary_id: row.text for row in rows if row.made_from != made_from}
    to_load = needed if texts and not is_left_out else {}
    return _Work(
        report_id,
        texts,
        references.as_given(database, report_id) if "references" in to_load else [],
        reports.text(database, report_id) if "source" in to_load else None,
        report.language,
        is_left_out,
        made_from,
        hash_value([made_from, report.split, [row.summary_id for row in rows]]),
    )


def _save(stage: Stage, group: Group, scored: _Scored) -> int:
    """What failed is saved too, with its reason, and stays out of date."""
    outcomes = scored.outcomes.items()
    changed = store.save_scores(stage.database, {key: each[0] for key, each in outcomes})
    made_from = {key: "" if faults else scored.made_from for key, (_, faults) in outcomes}
    store.record_scorings(stage.database, group.name, made_from)
    if fault := next((faults[0] for _, (_, faults) in outcomes if faults), None):
        stage.rows_changed += changed
        # A wrong model or server is not the report's fault.
        raise UnavailableError(str(fault)) if isinstance(fault, UsageError) else fault
    return changed


@stage_asset(kinds={"python", "postgres"}, in_batches=_score_all)
def scores(stage: Stage) -> Metadata:
    """Each summary against its report's references, against the report, and by itself.

    The cheap metrics are always on, and `scores.metrics` adds those that need a model or an LLM.
    A metric that doesn't apply is null, with a reason.
    """
    database, metrics = stage.database, chosen_metrics(stage.settings)
    costly = costly_groups(stage.settings, stage.pipeline.home.root)
    if stage.stale(DEFINITIONS):
        groups = [group.name for group in (DEFAULT_GROUP, *costly)]
        stage.rows_changed += store.define_metrics(database, metrics, groups)
        lineage.forget_others(database, COSTLY, list(map(task_name, costly)))
        stage.record_whole(task=DEFINITIONS)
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
