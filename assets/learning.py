"""What the embedder and the ranker do alike: start, train when that is due, and keep the better."""

from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from assets import previews
from assets.judging import judge
from assets.stage import Metadata, Stage
from pragsum.corpus import why_not_learn
from pragsum.promotion import Verdict
from resources.atomic import remove
from resources.database import Row
from resources.retraining import RETRAIN_TAG, UNCHANGED, lines_of
from resources.store import lineage, models, references
from resources.store.lineage import WHOLE_HOME, Stale
from resources.store.models import Decision
from resources.tasks import TASKS
from resources.tasks.learning import EXAMPLES_INPUT, START_INPUTS, examples_version

# Ids by asset: a ranker, or an embedder and its prototype.
Models = dict[str, str]


@dataclass(frozen=True)
class Examples:
    train: Sequence[Row]
    validation: Sequence[Row]
    # What speaks against learning from them, if anything.
    obstacle: str | None


@dataclass(frozen=True)
class Training:
    # The models that the settings name, untrained. None where they can't be used so.
    start: Callable[[Stage, Examples], Models | None]
    train: Callable[[Stage, Examples], Models]


def find_examples(stage: Stage) -> Examples:
    if not stage.settings.training.enabled:
        return Examples([], [], "Training is off in the settings")
    rows = references.examples(stage.database)
    train = [row for row in rows if row.split == "train"]
    validation = [row for row in rows if row.split == "validation"]
    return Examples(train, validation, why_not_learn([row.relevant for row in train]))


def make_from_examples(
    stage: Stage, kind: str, examples: Examples, build: Callable[[Path], Metadata], **more: str
) -> str:
    planner = stage.pipeline.planner
    inputs = planner.recipe(TASKS[stage.asset]) | {EXAMPLES_INPUT: examples_version(planner)} | more
    model_id = stage.pipeline.models.make(kind, inputs, build)
    trained_on = [row.report_id for row in examples.train]
    models.register(stage.database, model_id, inputs, trained_on, stage.run_id)
    return model_id


def start_or_train(stage: Stage, training: Training) -> None:
    """An attempt counts as up to date whether or not its model is promoted."""
    tagged = stage.context.run.tags.get(RETRAIN_TAG)
    if not stage.stale() and not tagged:
        return
    database, planner, asset = stage.database, stage.pipeline.planner, stage.asset
    made = lineage.whole_home_result(database, asset)
    before, details = (made.inputs, made.details) if made else ({}, {})
    recipe, history = planner.recipe(TASKS[asset]), models.decisions(database, asset)
    changed = {key for key in recipe if key != EXAMPLES_INPUT and before.get(key) != recipe[key]}
    standing = next(reversed(models.took_effect(history)), None)
    starts_anew = bool(changed & START_INPUTS) or not stage.pipeline.models.has(standing)
    learned = bool(details.get("learned")) and not starts_anew
    if asked_by := details.get("asked_by") or tagged:
        stage.reasons = {(f"{asked_by} asked for training", WHOLE_HOME)}
    attempt = _Attempt(stage, asked_by or "run", examples_version(planner), details.get("force"))
    has_news = attempt.examples_version != models.last_examples(history)

    outcome = UNCHANGED if asked_by else details.get("outcome")
    if starts_anew or changed or attempt.is_forced or (has_news and (asked_by or not learned)):
        # A model that was rolled back to was chosen, and only a significant gain replaces it.
        is_first = starts_anew or not (learned or (standing and standing.decision == "restored"))
        examples = find_examples(stage)
        outcome = attempt.make(training, examples, is_first=is_first)
        learned = learned or examples.obstacle is None
    standing = models.took_effect(models.decisions(database, asset))[-1]
    stage.rows_changed = int(not made or made.version != standing.model_id)
    if learned:
        recipe.pop(EXAMPLES_INPUT, None)
    elif stage.settings.training.enabled:
        recipe[EXAMPLES_INPUT] = attempt.examples_version
    details = {"learned": learned, "outcome": outcome}
    stage.record(asset, Stale(WHOLE_HOME, recipe, None), standing.model_id, details=details)
    database.commit()
    _forget_rejected(stage)


@dataclass(frozen=True)
class _Attempt:
    stage: Stage
    asked_by: str
    examples_version: str
    is_forced: bool | None

    def make(self, training: Training, examples: Examples, *, is_first: bool) -> str:
        """Records what was decided, and gives it in words."""
        stage = self.stage
        history = models.decisions(stage.database, stage.asset)
        effective = models.took_effect(history)
        held = models.models_of(effective[-1]) if effective else None
        named = stage.settings.value_of(f"{stage.asset}.model")
        if is_first and (start := training.start(stage, examples)) != held:
            held = start
            if start:
                self._record("started", start, f"The settings name the {named} {stage.asset}.")
        if examples.obstacle:
            kept = f"the {named} {stage.asset}" if is_first else f"the {stage.asset} in use"
            return self._record("untrained", {}, f"{examples.obstacle}: keeping {kept}.")
        new = training.train(stage, examples)
        if held is None:
            verdict = Verdict(True, "There was no model before it.")
        elif new in map(models.models_of, lines_of(history)[1]) and not self.is_forced:
            verdict = Verdict(False, "It was rolled back before.")
        else:
            verdict = judge(stage, new, held, examples.validation, is_first=is_first)
        figures = asdict(verdict)
        decision = "promoted" if figures.pop("is_promoted") else "rejected"
        figures["reason"] = (
            f"Learned from {len(examples.train):,} reports, and "
            f"{'' if verdict.is_promoted else 'not '}promoted. {verdict.reason}"
        )
        return self._record(decision, new, **figures)

    def _record(self, decision: str, ids: Models, reason: str, **figures: Any) -> str:
        stage = self.stage
        for model_id in ids.values():
            inputs = stage.pipeline.models.card(model_id)["made_from"]
            models.register(stage.database, model_id, inputs, [], stage.run_id)
        pair, asker = (ids.get(stage.asset), ids.get("prototype")), (self.asked_by, stage.run_id)
        models.record_decision(
            stage.database,
            Decision(
                stage.asset, decision, *pair, reason, *asker, self.examples_version, **figures
            ),
        )
        return reason


def _forget_rejected(stage: Stage) -> None:
    """The files of each model that was never in use, but one that was rejected just now."""
    history = models.decisions(stage.database, stage.asset)
    rejected = [row for row in history if row.decision == "rejected"]
    kept = [*models.took_effect(history), *history[-1:]]
    needed = {model_id for row in kept for model_id in models.models_of(row).values()}
    for row in rejected:
        for model_id in set(models.models_of(row).values()) - needed:
            remove(stage.pipeline.models.folder(model_id))


def describe_model(stage: Stage) -> Metadata:
    """With the curve of the latest training, whether or not its model is in use."""
    result = lineage.whole_home_result(stage.database, stage.asset)
    assert result is not None
    files = stage.pipeline.models
    card = files.card(result.version)
    training = card.pop("training", None)
    last = next(reversed(models.decisions(stage.database, stage.asset)), None)
    if last and last.decision == "rejected" and files.has(last):
        card["not_promoted"] = last.model_id
        training = files.card(last.model_id).get("training")
    curve = previews.training_curve(training) if training else {}
    return {"model": result.version, "outcome": result.details["outcome"], **curve, **card}
