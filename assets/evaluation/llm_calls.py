"""The `llm_calls` asset."""

from assets import previews
from assets.definition import asset
from assets.enrichment.knowledge import propositions
from assets.enrichment.sentiment import sentiment_experiments
from assets.evaluation.meta_evaluation import meta_evaluation
from assets.evaluation.scores import scores
from assets.step import Metadata, Step
from assets.summaries.summaries import summaries
from pragsum.llm import ledger
from resources.planning.tasks import Task
from resources.store import llm as store
from resources.store.lineage import WHOLE_HOME
from resources.support.hashing import hash_value

_BATCH_CALLS = 2000

LLM_CALLS = Task(
    "llm_calls",
    "1",
    # The assets that may call the LLM.
    home_results=(summaries, scores, meta_evaluation, propositions, sentiment_experiments),
    find_lost=lambda state: [WHOLE_HOME] if ledger.entries(state.home.root) else [],
)


@asset(LLM_CALLS, kinds={"postgres"})
def llm_calls(step: Step) -> Metadata:
    """Each call to the LLM, with its tokens, its cost and how it ended. No text is kept."""
    database, entries = step.database, ledger.entries(step.pipeline.home.root)
    is_stale = bool(step.stale())
    if entries:
        step.reasons = {("new calls", "")}
    for start in range(0, len(entries), _BATCH_CALLS):
        batch = entries[start : start + _BATCH_CALLS]
        step.rows_changed += store.save_calls(
            database, list(filter(None, map(ledger.read_entry, batch)))
        )
        step.record_for_home(hash_value([entry.name for entry in batch]))
        # Commit first: after a crash, the next run finds the entries again and skips them.
        database.commit()
        for entry in batch:
            entry.unlink(missing_ok=True)
    if is_stale and not entries:
        step.record_for_home(step.planner.home_version("llm_calls") or "no calls")
    totals = store.totals(database, step.run_id) if entries else []
    columns = ("purpose", "model", "calls", "cached", "tokens", "cost")
    return {"this_run": previews.table(columns, totals)}
