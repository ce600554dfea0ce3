"""What the embedder and the ranker do alike as assets."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from assets import previews
from assets.step import Metadata, Step
from resources.home.model_files import ModelFiles
from resources.learning.model_inputs import EXAMPLES_INPUT, examples_version
from resources.learning.retraining import RETRAIN_TAG
from resources.learning.training import Examples, Models, Trainer, Training
from resources.planning.home_state import HomeState
from resources.store import lineage, models
from resources.store.lineage import WHOLE_HOME

TRAINING_SETTINGS = ("training.enabled", "training.seed")


def lost_model(kind: str, state: HomeState) -> list[str]:
    files = ModelFiles(state.home)
    if kind in models.TRAINED_ASSETS and not files.has(models.in_use_by(state.database, kind)):
        return [WHOLE_HOME]
    # The prototype puts its embedder in use with it.
    is_in_use = kind == "embedder" or files.in_use().get(kind) == state.home_version(kind)
    return [] if is_in_use else [WHOLE_HOME]


def make_from_examples(
    step: Step, kind: str, examples: Examples, build: Callable[[Path], Metadata], **more: str
) -> str:
    planner = step.planner
    inputs = planner.recipe(step.task()) | {EXAMPLES_INPUT: examples_version(planner)} | more
    model_id = step.pipeline.models.make(kind, inputs, build)
    trained_on = [row.report_id for row in examples.train]
    models.register(step.database, model_id, inputs, trained_on, step.run_id)
    return model_id


def start_or_train(
    step: Step,
    start: Callable[[Step, Examples], Models | None],
    train: Callable[[Step, Examples], Models],
) -> None:
    tagged = step.run_tags.get(RETRAIN_TAG)
    if not step.stale() and not tagged:
        return
    from resources.learning.judging import judge

    if asked_by := models.asked_by(step.database, step.asset) or tagged:
        step.reasons = {(f"{asked_by} asked for training", WHOLE_HOME)}
    trainer = Trainer(partial(start, step), partial(train, step), partial(judge, step.pipeline))
    training = Training(step.pipeline, step.planner, step.asset, trainer, step.run_id, asked_by)
    step.rows_changed = int(training.bring_up_to_date())


def describe_model(step: Step) -> Metadata:
    """Includes the curve of the latest training, whether or not its model is in use."""
    result = lineage.whole_home_result(step.database, step.asset)
    assert result and result.version
    files = step.pipeline.models
    card = files.card(result.version)
    training = card.pop("training", None)
    last = next(reversed(models.decisions(step.database, step.asset)), None)
    if last and last.model_id and last.decision == "rejected" and files.has(models.models_of(last)):
        card["not_promoted"] = last.model_id
        training = files.card(last.model_id).get("training")
    curve = previews.training_curve(training) if training else {}
    return {"model": result.version, "outcome": result.details["outcome"], **curve, **card}
