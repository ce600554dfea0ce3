"""When training again is due, and the way back from it."""

from collections.abc import Sequence

from pragsum.errors import UsageError
from resources.learning.model_inputs import examples_version
from resources.planning.pipeline import Pipeline
from resources.planning.planner import Planner
from resources.store import lineage, models
from resources.store.models import DECIDING, Decision
from resources.store.task_names import WAREHOUSE

# On a run, it has the model assets train where references changed. Its value says who asked.
RETRAIN_TAG = "pragsum/retrain"
UNCHANGED = "The training and validation references have not changed since the last training."
TRAINING_IS_OFF = "Training is off: `training.enabled` is false in the settings."


def why_not_retrain(planner: Planner) -> str | None:
    if not planner.settings.training.enabled:
        return TRAINING_IS_OFF
    surveys = [planner.survey("references"), planner.survey("reports")]
    if not any(survey.may_hold_references for survey in surveys):
        return f"There are no references to train on in {surveys[0].root}."
    # What the record has not taken in yet may change them. The model assets then decide.
    if any(survey.has_changes for survey in surveys):
        return None
    if any(map(planner.has_work, ("reference_summaries", "chunks", "labelled_chunks"))):
        return None
    tried = {models.last_examples(models.decisions(planner.database, name)) for name in DECIDING}
    if tried == {examples_version(planner)}:
        return UNCHANGED
    return None


def lines_of(history: Sequence[Decision]) -> tuple[list[Decision], list[Decision]]:
    """Of one asset's decisions: those that lead to the model in use, and those rolled back."""
    standing: list[Decision] = []
    undone = []
    for row in models.took_effect(history):
        if row.decision == "restored":
            undone.append(standing.pop())
        if row.decision != "restored" or not standing:
            standing.append(row)
    return standing, undone


def roll_back(pipeline: Pipeline, only: str | None = None) -> list[Decision]:
    """Undoes the latest change of models. Each call goes further back, as far as the starter."""
    database = pipeline.database
    lines = [
        lines_of(models.decisions(database, name))[0] for name in ([only] if only else DECIDING)
    ]
    lines = [line for line in lines if line[1:] or (line and line[0].decision == "promoted")]
    if not lines:
        raise UsageError(f"There is no earlier {only or 'model'} to return to.")
    latest = max((line[-1] for line in lines), key=lambda row: row.decision_id)
    restored = [_restore(pipeline, line) for line in lines if line[-1].run_id == latest.run_id]
    lineage.mark_lost(database, WAREHOUSE)
    database.commit()
    pipeline.models.put_in_use({row.asset: row.model_id for row in models.in_use(database)})
    return restored


def _restore(pipeline: Pipeline, line: Sequence[Decision]) -> Decision:
    asset, files = line[-1].asset, pipeline.models
    earlier = models.models_of(line[-2]) if line[1:] else files.copy_starter(asset)
    for model_id in earlier.values():
        if not files.folder(model_id).is_dir():
            raise UsageError(
                f"The earlier model's folder {files.folder(model_id)} is gone. "
                "Restore it from a backup, and roll back again."
            )
        models.register(pipeline.database, model_id, files.card(model_id)["made_from"], [], None)
    reason = f"Rolled back from {line[-1].model_id} to {earlier[asset]}."
    decision = Decision(
        asset, "restored", earlier[asset], earlier.get("prototype"), reason, "rollback"
    )
    models.record_decision(pipeline.database, decision)
    models.replace_result(pipeline.database, asset, earlier[asset], reason)
    return decision
