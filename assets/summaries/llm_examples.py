"""The `llm_examples` asset."""

from dataclasses import replace

from assets import previews
from assets.definition import asset
from assets.intake.references import REFERENCES
from assets.learning.embedder import EMBEDDER, PROTOTYPE
from assets.step import Metadata, Step
from pragsum.llm.examples import save_examples, saved_examples
from resources.planning.home_state import HomeState
from resources.planning.tasks import Task
from resources.store import llm as store
from resources.store.lineage import WHOLE_HOME
from resources.support.hashing import hash_value


def _shots_wanted(state: HomeState) -> list[int]:
    variants = state.active_methods.variants.values()
    using = [each.profile.settings for each in variants if each.method.needs == "llm"]
    return sorted({settings.abstractive.shots for settings in using} - {0})


def _in_this_home(state: HomeState) -> list[Task]:
    """New examples mean paid calls, so they are chosen after training, not for each reference."""
    if not (shots := _shots_wanted(state)):
        return []
    inputs = {"the shots": shots, "the languages": store.training_kinds(state.database)}
    return [replace(LLM_EXAMPLES, home_results=(EMBEDDER, PROTOTYPE), more_inputs=lambda _: inputs)]


def _lost_examples(state: HomeState) -> list[str]:
    home = state.home.root
    if not (examples := saved_examples(home)):
        return []
    allowed = store.in_training(state.database, [each.report_id for each in examples])
    are_sound = all(each.report_id in allowed and each.file(home).exists() for each in examples)
    return [] if are_sound else [WHOLE_HOME]


LLM_EXAMPLES: Task = Task(
    "llm_examples",
    "1",
    home_results=(EMBEDDER, PROTOTYPE, REFERENCES),
    find_lost=_lost_examples,
    expand=_in_this_home,
)


@asset(LLM_EXAMPLES, kinds={"python"})
def llm_examples(step: Step) -> Metadata:
    """Examples for few-shot prompts: the training references nearest the K-means centers.

    They are chosen only where a method has `shots`, and anew after each training.
    """
    shots = _shots_wanted(step.planner)
    if not shots or not step.stale():
        return {"outcome": "unchanged" if shots else "no method has shots"}
    references = store.training_references(step.database)
    embedder = step.pipeline.profile().embedder
    examples = save_examples(step.pipeline.home.root, references, shots, embedder)
    step.rows_changed += len(examples)
    step.record_for_home(hash_value([example.digest for example in examples]))
    rows = [(each.shots, each.preset, each.language, each.report_id) for each in examples]
    header = ("shots", "preset", "language", "report")
    return {"examples": previews.linked_table(step, "examples", header, rows)}
