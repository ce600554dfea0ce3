"""When a home should retrain, and how a change of models is rolled back."""

from collections.abc import Sequence

from pragsum.errors import UsageError
from resources.learning.model_inputs import examples_version
from resources.planning.pipeline import Pipeline
from resources.planning.planner import Planner
from resources.store import lineage, models
from resources.store.models import TRAINED_ASSETS, Decision
from resources.store.task_names import WAREHOUSE

# A run with this tag trains if the references changed. Its value says who asked.
RETRAIN_TAG = "pragsum/retrain"
UNCHANGED = "The training and validation references have not changed since the last training."
TRAINING_IS_OFF = "Training is off: `training.enabled` is false in the settings."


def why_not_retrain(planner: Planner) -> str | None:
    if not planner.settings.training.enabled:
        return TRAINING_IS_OFF
    surveys = [planner.survey("references"), planner.survey("reports")]
    if not any(survey.may_hold_references for survey in surveys):
        return f"There are no references to train on in {surveys[0].root}."
    # Files that are still unread may change the references, so the model assets must decide.
    if any(survey.has_changes for survey in surveys):
        return None
    if any(map(planner.has_work, ("reference_summaries", "chunks", "labelled_chunks"))):
        return None
    tried = {
        models.last_examples(models.decisions(planner.database, name)) for name in TRAINED_ASSETS
    }
    if tried == {examples_version(planner)}:
        return UNCHANGED
    return None


def split_history(history: Sequence[Decision]) -> tuple[list[Decision], list[Decision]]:
    """Splits an asset's decisions into those leading to the model in use, and those undone."""
    current: list[Decision] = []
    undone = []
    for row in models.effective_decisions(history):
        if row.decision == "restored":
            undone.append(current.pop())
        if row.decision != "restored" or not current:
            current.append(row)
    return current, undone


def roll_back(pipeline: Pipeline, only: str | None = None) -> list[Decision]:
    """Undoes the latest change of models. Each call goes further back, as far as the starter."""
    database = pipeline.database
    chains = [
        split_history(models.decisions(database, name))[0]
        for name in ([only] if only else TRAINED_ASSETS)
    ]
    chains = [chain for chain in chains if chain[1:] or (chain and chain[0].decision == "promoted")]
    if not chains:
        raise UsageError(f"There is no earlier {only or 'model'} to return to.")
    latest = max((chain[-1] for chain in chains), key=lambda row: row.decision_id)
    restored = [_restore(pipeline, chain) for chain in chains if chain[-1].run_id == latest.run_id]
    lineage.mark_lost(database, WAREHOUSE)
    database.commit()
    pipeline.models.put_in_use({row.asset: row.model_id for row in models.in_use(database)})
    return restored


def _restore(pipeline: Pipeline, chain: Sequence[Decision]) -> Decision:
    asset, files = chain[-1].asset, pipeline.models
    earlier = models.models_of(chain[-2]) if chain[1:] else files.copy_starter(asset)
    for model_id in earlier.values():
        if not files.folder(model_id).is_dir():
            raise UsageError(
                f"The earlier model's folder {files.folder(model_id)} is gone. "
                "Restore it from a backup, and roll back again."
            )
        models.register(pipeline.database, model_id, files.card(model_id)["made_from"], [], None)
    reason = f"Rolled back from {chain[-1].model_id} to {earlier[asset]}."
    decision = Decision(
        asset, "restored", earlier[asset], earlier.get("prototype"), reason, "rollback"
    )
    models.record_decision(pipeline.database, decision)
    models.replace_result(pipeline.database, asset, earlier[asset], reason)
    return decision
