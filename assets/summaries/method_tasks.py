"""The tasks that write summaries: one for each method that a home uses."""

from collections.abc import Iterator

from assets.intake.outlines import OUTLINES
from assets.intake.reports import REPORTS
from assets.learning.chunks import CHUNK_SETTINGS
from assets.learning.embedder import EMBEDDER, PROTOTYPE
from assets.learning.ranker import RANKER
from assets.learning.retrieval import RETRIEVED_CHUNKS
from assets.summaries.key_figures import KEY_FIGURES
from assets.summaries.llm_examples import LLM_EXAMPLES
from assets.summaries.statements import STATEMENTS
from assets.summaries.topic_finder import topic_finder_input
from pragsum.summarizers import METHODS
from pragsum.summarizers.variants import Variant
from resources.planning.active_methods import ActiveMethods
from resources.planning.home_state import HomeState
from resources.planning.tasks import Results, Task
from resources.store.task_names import SUMMARIES_BY_METHOD
from resources.support.hashing import hash_value

# Moves to the history the summaries that no task makes any more.
RETIRING = Results("summaries/retiring")

# What each kind of method reads, beyond the report and the word limit.
_MODELS = {"ranker": (RANKER,), "llm": (RANKER, EMBEDDER, PROTOTYPE)}
_ANALYSES = (OUTLINES, KEY_FIGURES)
_ROWS = {"retrieval": (RETRIEVED_CHUNKS,), "ranker": _ANALYSES, "llm": _ANALYSES}
_SETTINGS = {"llm": (*CHUNK_SETTINGS, "retrieval.top_k", "check.model")}


def _method_task(variant: Variant, active: ActiveMethods) -> Task:
    needs = str(variant.method.needs)
    inputs: dict[str, object] = {
        f"preset {name}": hash_value(repr(each))
        for name, each in active.presets_of(variant.name).items()
    }
    uses_ranker = needs in _MODELS
    if uses_ranker:
        inputs |= topic_finder_input()
    if needs == "llm" and not variant.method.is_baseline:
        # Any of the extractive methods may select the passages that the LLM is given.
        selectors = [each for each in METHODS.values() if not each.tables]
        inputs |= {f"method {each.name}": each.code_version for each in selectors}
    return Task(
        BY_METHOD.under(variant.name).name,
        variant.method.code_version,
        settings=("summaries.words", *_SETTINGS.get(needs, ())),
        rows=(REPORTS, *_ROWS.get(needs, ())),
        optional_rows=(STATEMENTS,) * uses_ranker,
        home_results=_MODELS.get(needs, ()),
        more_inputs=lambda _: inputs,
    )


def _in_this_home(state: HomeState) -> Iterator[Task]:
    active = state.active_methods
    yield from (_method_task(variant, active) for variant in active.variants.values())
    methods = {"the methods": list(active.variants)}
    yield Task(RETIRING.name, "1", all_rows=(BY_METHOD,), more_inputs=lambda _: methods)


BY_METHOD: Task = Task(
    SUMMARIES_BY_METHOD,
    "2",
    rows=(REPORTS, RETRIEVED_CHUNKS, *_ANALYSES),
    optional_rows=(STATEMENTS,),
    home_results=(RANKER, LLM_EXAMPLES),
    expand=_in_this_home,
)
