"""What the three model assets do alike: decide whether to learn, and keep what was made."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from assets import previews
from assets.stage import Metadata, Stage
from pragsum.corpus import why_not_learn
from resources.database import Row
from resources.store import lineage, models, references
from resources.tasks import TASKS
from resources.tasks.learning import EXAMPLES_INPUT, examples_version


@dataclass(frozen=True)
class Examples:
    train: Sequence[Row]
    validation: Sequence[Row]
    # What speaks against learning from them, if anything.
    obstacle: str | None


def find_examples(stage: Stage) -> Examples:
    if not stage.settings.training.enabled:
        return Examples([], [], "Training is off in the settings")
    rows = references.examples(stage.database)
    train = [row for row in rows if row.split == "train"]
    validation = [row for row in rows if row.split == "validation"]
    return Examples(train, validation, why_not_learn([row.relevant for row in train]))


def make_from_examples(stage: Stage, build: Callable[[Path], Metadata]) -> str:
    planner = stage.pipeline.planner
    inputs = planner.recipe(TASKS[stage.asset]) | {EXAMPLES_INPUT: examples_version(planner)}
    return stage.pipeline.models.make(stage.asset, inputs, build)


def adopt(stage: Stage, model_id: str, examples: Examples, otherwise: str) -> None:
    """Records the model as the asset's result. `otherwise` says what it is if it did not learn."""
    learned, card = examples.obstacle is None, stage.pipeline.models.card(model_id)
    trained_on = [row.report_id for row in examples.train] if learned else []
    outcome = f"{examples.obstacle}: {otherwise}."
    if learned:
        outcome = f"Learned from {len(trained_on):,} reports."
        if card.get("training", {}).get("best_step") == 0:
            outcome = f"Training on {len(trained_on):,} reports did not better the starting model."
    inputs = card["made_from"]
    stage.rows_changed = int(model_id != stage.pipeline.planner.model_id(stage.asset))
    models.register(stage.database, model_id, stage.asset, inputs, trained_on, stage.run_id)
    stage.record_whole(model_id, {"learned": learned, "outcome": outcome})


def describe_model(stage: Stage) -> Metadata:
    result = lineage.whole_home_result(stage.database, stage.asset)
    assert result is not None
    card = stage.pipeline.models.card(result.version)
    curve = previews.training_curve(card.pop("training")) if "training" in card else {}
    return {"model": result.version, "outcome": result.details["outcome"], **curve, **card}
