"""The tasks of the knowledge base and the sentiment experiments."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from pragsum.enrichment import versions
from pragsum.enrichment.terms import HOME_FILE
from pragsum.profile import Profile
from pragsum.sentiment import files as sentiment_files
from resources.store import lineage
from resources.tasks.task import Task

if TYPE_CHECKING:
    from resources.planning.planner import Planner

EXPERIMENTS = "sentiment_experiments"

_RETRIEVAL = tuple(f"enrichment.{key}" for key in ("max_terms", "beta", "gamma", "epsilon"))
_REWRITING = tuple(f"enrichment.{key}" for key in ("candidates", "shortlist", "step", "omega"))
_RECIPE = ("model", "epochs", "frozen_layers", "learning_rate", "enrichment")
_SAMPLES = ("sentiment.sample", "sentiment.rewrite_sample")


def _profile(planner: "Planner") -> Profile:
    return Profile(home=planner.home.root, given_settings=planner.settings)


def _experiments(planner: "Planner") -> Iterator[Task]:
    """Up to three for each data set: `sentiment_experiments/KIND/DATASET`."""
    read = lineage.whole_home_result(planner.database, "sentiment_examples")
    if not read or not read.details:
        return
    settings, profile = planner.settings.sentiment, _profile(planner)
    rewriter = versions.llm_version(profile, versions.REWRITE_PROMPT, versions.CORRECTION_PROMPT)
    rewriting = _REWRITING if rewriter else ()

    def task(kind: str, dataset: str, keys: tuple[str, ...], **inputs: object) -> Task:
        return Task(
            f"{EXPERIMENTS}/{kind}/{dataset}",
            "1",
            (*_RETRIEVAL, *keys),
            models=("propositions",),
            more_inputs=lambda _: {"sentences": read.details[dataset], **inputs},
        )

    trained = sentiment_files.models_in_use(planner.home.root)
    for dataset in sorted(read.details):
        rewrites_all = settings.enrichment == "refin"
        keys = (
            "training.seed",
            *(f"sentiment.{key}" for key in _RECIPE),
            *rewriting * rewrites_all,
        )
        llm = rewriter if rewrites_all else ""
        yield task("fine_tuned", dataset, keys, llm=llm, models=trained.get(dataset))
        sampled = partial(task, dataset=dataset, llm=rewriter)
        if settings.sample and rewriter:
            labeller = versions.llm_version(profile, sentiment_files.PROMPT)
            yield sampled("prompted", keys=(*_SAMPLES, *rewriting), prompt=labeller)
        if settings.sample and settings.perplexity_model:
            yield sampled("perplexity", keys=(*_SAMPLES, *rewriting, "sentiment.perplexity_model"))


def abandoned_experiments(planner: "Planner") -> list[str]:
    """Those that failed and were then turned off, and so would stand failed for ever."""
    failed = set(lineage.failed_under(planner.database, EXPERIMENTS))
    return sorted(failed - {task.name for task in _experiments(planner)}) if failed else []


def _examples_inputs(planner: "Planner") -> dict[str, object]:
    abandoned = abandoned_experiments(planner)
    return {"the choice of experiments": abandoned} if abandoned else {}


TASKS = (
    Task(
        "knowledge",
        "2",
        folder="knowledge",
        suffixes=versions.KNOWLEDGE_SUFFIXES,
        more_inputs=lambda _: {"the glossary": versions.glossary_version()},
        losses=lambda planner: (
            [] if (planner.home.root / HOME_FILE).exists() else [lineage.WHOLE_HOME]
        ),
    ),
    Task(
        "propositions",
        "1",
        models=("knowledge",),
        more_inputs=lambda planner: versions.indexing_inputs(_profile(planner)),
    ),
    Task(
        "sentiment_examples",
        "1",
        folder="sentiment",
        suffixes=sentiment_files.SUFFIXES,
        more_inputs=_examples_inputs,
    ),
    Task(EXPERIMENTS, "1", models=("sentiment_examples", "propositions"), expand=_experiments),
)
