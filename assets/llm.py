"""The `llm_examples` and `llm_calls` assets."""

from assets import previews
from assets.stage import Metadata, Stage, stage_asset
from pragsum.llm import ledger
from pragsum.llm.examples import save_examples
from resources.store import llm as store
from resources.support.hashing import hash_value
from resources.tasks.llm import shots_wanted

_BATCH_CALLS = 2000


@stage_asset(kinds={"python"})
def llm_examples(stage: Stage) -> Metadata:
    """Examples for few-shot prompts: the training references nearest the K-means centers.

    They are chosen only where a method has `shots`, and anew after each training.
    """
    shots = shots_wanted(stage.planner)
    if not shots or not stage.stale():
        return {"outcome": "unchanged" if shots else "no method has shots"}
    references = store.training_references(stage.database)
    embedder = stage.pipeline.profile().embedder
    examples = save_examples(stage.pipeline.home.root, references, shots, embedder)
    stage.rows_changed += len(examples)
    stage.record_whole(hash_value([example.digest for example in examples]))
    rows = [(each.shots, each.preset, each.language, each.report_id) for each in examples]
    header = ("shots", "preset", "language", "report")
    return {"examples": previews.linked_table(stage, "examples", header, rows)}


@stage_asset(kinds={"postgres"})
def llm_calls(stage: Stage) -> Metadata:
    """Each call to the LLM, with its tokens, its cost and how it ended. No text is kept."""
    database, entries = stage.database, ledger.entries(stage.pipeline.home.root)
    is_stale = bool(stage.stale())
    if entries:
        stage.reasons = {("new calls", "")}
    for start in range(0, len(entries), _BATCH_CALLS):
        batch = entries[start : start + _BATCH_CALLS]
        stage.rows_changed += store.save_calls(
            database, list(filter(None, map(ledger.read_entry, batch)))
        )
        stage.record_whole(hash_value([entry.name for entry in batch]))
        # In this order, a crash between the two leaves entries that are then found to be there.
        database.commit()
        for entry in batch:
            entry.unlink(missing_ok=True)
    if is_stale and not entries:
        stage.record_whole(stage.planner.model_id("llm_calls") or "no calls")
    totals = store.totals(database, stage.run_id) if entries else []
    columns = ("purpose", "model", "calls", "cached", "tokens", "cost")
    return {"this_run": previews.table(columns, totals)}
