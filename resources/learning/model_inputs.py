"""The versions of what a model is trained from: the starting model and the references."""

from pragsum.retrieval.model_names import is_e5
from pragsum.settings.learning import STARTER
from resources.home.model_files import starter_version
from resources.planning.home_state import HomeState
from resources.store import references
from resources.support.hashing import hash_files, hash_value

EXAMPLES_INPUT = "training references"
_START = "the starting model"
# A change in one of these is the user's choice of model, and needs no significant gain.
START_INPUTS = {_START, "training.enabled"}


def start_version(state: HomeState, kind: str) -> str:
    """The version of the model that training starts from: its files' hash, or its hub name."""
    named = (state.settings.ranker if kind == "ranker" else state.settings.embedder).model
    if named == STARTER:
        return starter_version(kind)
    folder = state.home.resolve(named)
    version = hash_files([folder]) if folder.is_dir() else named
    # The home's copy of an E5 model holds its prompts, which the files that were named lack.
    return f"{version} with prompts" if kind == "embedder" and is_e5(named) else version


def examples_version(state: HomeState) -> str:
    return hash_value([(row.split, row.version) for row in references.examples(state.database)])


def training_inputs(kind: str, state: HomeState) -> dict[str, object]:
    inputs: dict[str, object] = {_START: start_version(state, kind)}
    if state.settings.training.enabled and not state.has_learned(kind):
        inputs[EXAMPLES_INPUT] = examples_version(state)
    return inputs
