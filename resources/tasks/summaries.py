"""The tasks that find key figures and write summaries."""

from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

from pragsum.summarizers import METHODS
from pragsum.summarizers.variants import Variant
from resources.outputs.files import is_lost
from resources.planning.active_methods import Lineup
from resources.store import lineage
from resources.support.hashing import hash_value
from resources.tasks.intake import TITLE
from resources.tasks.task import Task

if TYPE_CHECKING:
    from resources.planning.planner import Planner

# A variant's task is this, a slash, and the name that its summaries have.
BY_METHOD = "summaries/by"
FILES = "summaries/files"
RETIRING = "summaries/retiring"

# What each kind of method reads, beyond the report and the word limit.
_MODELS = {"ranker": ("ranker",), "llm": ("ranker", "embedder", "prototype")}
_ROWS = {"retrieval": ("retrieved_chunks",), "llm": ("key_figures",)}
_SETTINGS = {"llm": ("chunks.size", "chunks.minimum", "retrieval.top_k")}


def _summarizing(variant: Variant, lineup: Lineup) -> Task:
    needs = str(variant.method.needs)
    inputs = {
        f"preset {name}": hash_value(repr(each))
        for name, each in lineup.presets_of(variant.name).items()
    }
    if needs == "llm" and not variant.method.is_baseline:
        # Any of the extractive methods may select the passages that the LLM is given.
        selectors = [each for each in METHODS.values() if not each.tables]
        inputs |= {f"method {each.name}": each.code_version for each in selectors}
    return Task(
        f"{BY_METHOD}/{variant.name}",
        variant.method.code_version,
        settings=("summaries.words", *_SETTINGS.get(needs, ())),
        rows=("reports", *_ROWS.get(needs, ())),
        models=_MODELS.get(needs, ()),
        more_inputs=lambda _: inputs,
    )


def _in_this_home(planner: "Planner") -> Iterator[Task]:
    lineup = planner.lineup
    yield from (_summarizing(variant, lineup) for variant in lineup.variants.values())
    methods = {"the methods": list(lineup.variants)}
    yield Task(RETIRING, "1", whole=(BY_METHOD,), more_inputs=lambda _: methods)


def _files_in_this_home(planner: "Planner") -> list[Task]:
    lineup = planner.lineup
    writers = tuple(f"{BY_METHOD}/{name}" for name in lineup.file_writers)
    return [
        replace(
            _FILES,
            rows_under=(*writers, TITLE),
            models=_FILES.models if planner.settings.summaries.explain else (),
            more_inputs=lambda _: {"the defaults": lineup.defaults},
        )
    ]


def _lost_files(planner: "Planner") -> list[str]:
    written = lineage.versions(planner.database, FILES)
    return [report for report in written if is_lost(planner.home.summary_file(report))]


_FILES = Task(
    FILES,
    "2",
    ("summaries.explain",),
    rows=("reports", "key_figures"),
    models=("knowledge",),
    losses=_lost_files,
    expand=_files_in_this_home,
)
TASKS = (
    Task("key_figures", "3", rows=("reports",)),
    Task(
        BY_METHOD,
        "2",
        rows=("reports", "retrieved_chunks", "key_figures"),
        models=("ranker", "llm_examples"),
        expand=_in_this_home,
    ),
    _FILES,
)
