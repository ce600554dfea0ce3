"""What the embedder and the ranker do alike as assets."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from assets import previews
from assets.judging import judge
from assets.stage import Metadata, Stage
from resources.learning.retraining import RETRAIN_TAG
from resources.learning.training import Examples, Models, Trainer, Training
from resources.store import lineage, models
from resources.store.lineage import WHOLE_HOME
from resources.tasks import TASKS
from resources.tasks.learning import EXAMPLES_INPUT, examples_version


def make_from_examples(
    stage: Stage, kind: str, examples: Examples, build: Callable[[Path], Metadata], **more: str
) -> str:
    planner = stage.planner
    inputs = planner.recipe(TASKS[stage.asset]) | {EXAMPLES_INPUT: examples_version(planner)} | more
    model_id = stage.pipeline.models.make(kind, inputs, build)
    trained_on = [row.report_id for row in examples.train]
    models.register(stage.database, model_id, inputs, trained_on, stage.run_id)
    return model_id


def start_or_train(
    stage: Stage,
    start: Callable[[Stage, Examples], Models | None],
    train: Callable[[Stage, Examples], Models],
) -> None:
    tagged = stage.context.run.tags.get(RETRAIN_TAG)
    if not stage.stale() and not tagged:
        return
    if asked_by := models.asked_by(stage.database, stage.asset) or tagged:
        stage.reasons = {(f"{asked_by} asked for training", WHOLE_HOME)}
    trainer = Trainer(partial(start, stage), partial(train, stage), partial(judge, stage))
    training = Training(stage.pipeline, stage.asset, trainer, stage.run_id, asked_by)
    stage.rows_changed = int(training.bring_up_to_date())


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
