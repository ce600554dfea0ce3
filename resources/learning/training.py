"""When the embedder or the ranker trains, and which model is in use afterwards."""

from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass
from typing import Any

from pragsum.corpus.rules import why_not_learn
from pragsum.runtime.atomic import remove
from resources.learning.model_inputs import EXAMPLES_INPUT, START_INPUTS, examples_version
from resources.learning.retraining import UNCHANGED, split_history
from resources.planning.pipeline import Pipeline
from resources.planning.planner import Planner
from resources.store import lineage, models, references
from resources.store.lineage import WHOLE_HOME
from resources.store.models import Decision
from resources.store.references import TrainingReport

# Ids by asset: a ranker, or an embedder and its prototype.
Models = dict[str, str]


@dataclass(frozen=True)
class Examples:
    train: Sequence[TrainingReport]
    validation: Sequence[TrainingReport]
    # Why a model can't learn from them, if it can't.
    obstacle: str | None


@dataclass(frozen=True)
class Verdict:
    is_promoted: bool
    reason: str
    validation_reports: int = 0
    score: float | None = None
    score_in_use: float | None = None
    p_value: float | None = None


@dataclass(frozen=True)
class Trainer:
    # The models that the settings name, untrained. None if they are unusable without training.
    start: Callable[[Examples], Models | None]
    train: Callable[[Examples], Models]
    # The new models against those in use, and whether this is a first training.
    judge: Callable[[Models, Models, Examples, bool], Verdict]


@dataclass(frozen=True)
class Training:
    """Decides whether one model asset trains in this run, and records the outcome."""

    pipeline: Pipeline
    planner: Planner
    asset: str
    trainer: Trainer
    run_id: str
    # The command or schedule that asked for training, if any did.
    asked_by: str | None

    def bring_up_to_date(self) -> bool:
        """Says whether the model changed. An attempt counts whether or not it is promoted."""
        database, planner, asset = self.pipeline.database, self.planner, self.asset
        made = lineage.whole_home_result(database, asset)
        before, details = (made.inputs, made.details) if made else ({}, {})
        recipe, history = planner.recipe(planner.task(asset)), models.decisions(database, asset)
        changed = {key for key in recipe if before.get(key) != recipe[key]} - {EXAMPLES_INPUT}
        current = models.current_decision(history)
        has_files = self.pipeline.models.has(models.in_use_by(database, asset))
        starts_anew = bool(changed & START_INPUTS) or not has_files
        learned = bool(details.get("learned")) and not starts_anew
        is_forced, version = bool(details.get("force")), examples_version(planner)
        examples_changed = version != models.last_examples(history)
        outcome = UNCHANGED if self.asked_by else details.get("outcome")
        if (
            starts_anew
            or changed
            or is_forced
            or (examples_changed and (self.asked_by or not learned))
        ):
            # A model that was rolled back to was chosen, and only a significant gain replaces it.
            was_chosen = current is not None and current.decision == "restored"
            is_first = starts_anew or not (learned or was_chosen)
            examples = self._examples()
            outcome = self._attempt(examples, version, is_first=is_first, is_forced=is_forced)
            learned = learned or examples.obstacle is None

        if learned:
            recipe.pop(EXAMPLES_INPUT, None)
        elif self.pipeline.settings.training.enabled:
            recipe[EXAMPLES_INPUT] = version
        model_id = models.in_use_by(database, asset)[asset]
        details = {"learned": learned, "outcome": outcome}
        lineage.record(
            database, asset, WHOLE_HOME, recipe, self.run_id, version=model_id, details=details
        )
        database.commit()
        self._delete_rejected()
        return not made or made.version != model_id

    def _examples(self) -> Examples:
        if not self.pipeline.settings.training.enabled:
            return Examples([], [], "Training is off in the settings")
        rows = references.examples(self.pipeline.database)
        train = [row for row in rows if row.split == "train"]
        validation = [row for row in rows if row.split == "validation"]
        return Examples(train, validation, why_not_learn([row.relevant for row in train]))

    def _attempt(self, examples: Examples, version: str, *, is_first: bool, is_forced: bool) -> str:
        """Records what was decided, and gives it in words."""
        database, asset = self.pipeline.database, self.asset
        _, rolled_back = split_history(models.decisions(database, asset))
        held = models.in_use_by(database, asset)
        named = f"the {self.pipeline.settings.value_of(f'{asset}.model')} {asset}"
        if is_first and (start := self.trainer.start(examples) or {}) != held:
            held = start
            if start:
                self._record("started", start, version, f"The settings name {named}.")
        if examples.obstacle:
            kept = named if is_first else f"the {asset} in use"
            return self._record("untrained", {}, version, f"{examples.obstacle}: keeping {kept}.")
        new = self.trainer.train(examples)
        if not held:
            verdict = Verdict(True, "There was no model before it.")
        elif new in map(models.models_of, rolled_back) and not is_forced:
            verdict = Verdict(False, "It was rolled back before.")
        else:
            verdict = self.trainer.judge(new, held, examples, is_first)
        figures = asdict(verdict)
        decision = "promoted" if figures.pop("is_promoted") else "rejected"
        figures["reason"] = (
            f"Learned from {len(examples.train):,} reports, and "
            f"{'' if verdict.is_promoted else 'not '}promoted. {verdict.reason}"
        )
        return self._record(decision, new, version, **figures)

    def _record(self, decision: str, ids: Models, version: str, reason: str, **figures: Any) -> str:
        database = self.pipeline.database
        for model_id in ids.values():
            inputs = self.pipeline.models.card(model_id)["made_from"]
            models.register(database, model_id, inputs, [], self.run_id)
        pair = ids.get(self.asset), ids.get("prototype")
        asker = self.asked_by or "run", self.run_id
        models.record_decision(
            database, Decision(self.asset, decision, *pair, reason, *asker, version, **figures)
        )
        return reason

    def _delete_rejected(self) -> None:
        """Deletes the files of models that were never in use, except for the latest one."""
        history = models.decisions(self.pipeline.database, self.asset)
        rejected = [row for row in history if row.decision == "rejected"]
        kept = [*models.effective_decisions(history), *history[-1:]]
        needed = {model_id for row in kept for model_id in models.models_of(row).values()}
        for row in rejected:
            for model_id in set(models.models_of(row).values()) - needed:
                remove(self.pipeline.models.folder(model_id))
