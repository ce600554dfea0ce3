"""The tasks that serve the LLM's methods."""

from dataclasses import replace
from typing import TYPE_CHECKING

from pragsum.llm import ledger
from pragsum.llm.examples import saved_examples
from resources.store import llm as store
from resources.store.lineage import WHOLE_HOME
from resources.tasks.task import Task

if TYPE_CHECKING:
    from resources.planning.planner import Planner

# The assets that may call the LLM.
_CALLERS = ("summaries", "scores", "meta_evaluation", "propositions", "sentiment_experiments")


def shots_wanted(planner: "Planner") -> list[int]:
    variants = planner.lineup.variants.values()
    using = [each.profile.settings for each in variants if each.method.needs == "llm"]
    return sorted({settings.abstractive.shots for settings in using} - {0})


def _examples_in_this_home(planner: "Planner") -> list[Task]:
    """New examples mean paid calls, so they are chosen after training, not for each reference."""
    if not (shots := shots_wanted(planner)):
        return []
    inputs = {"the shots": shots, "the languages": store.training_kinds(planner.database)}
    return [replace(_EXAMPLES, models=("embedder", "prototype"), more_inputs=lambda _: inputs)]


def _lost_examples(planner: "Planner") -> list[str]:
    home = planner.home.root
    if not (examples := saved_examples(home)):
        return []
    allowed = store.in_training(planner.database, [each.report_id for each in examples])
    are_sound = all(each.report_id in allowed and each.file(home).exists() for each in examples)
    return [] if are_sound else [WHOLE_HOME]


_EXAMPLES = Task(
    "llm_examples",
    "1",
    models=("embedder", "prototype", "reference_summaries"),
    losses=_lost_examples,
    expand=_examples_in_this_home,
)
TASKS = (
    _EXAMPLES,
    Task(
        "llm_calls",
        "1",
        models=_CALLERS,
        losses=lambda planner: [WHOLE_HOME] if ledger.entries(planner.home.root) else [],
    ),
)
