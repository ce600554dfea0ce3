"""Which sentiment experiments a home runs, and what each is made from."""

from collections.abc import Iterator
from functools import partial

from assets.enrichment.knowledge import PROPOSITIONS
from pragsum.enrichment import versions
from pragsum.profile import Profile
from pragsum.sentiment import files as sentiment_files
from resources.planning.home_state import HomeState
from resources.planning.tasks import Task
from resources.store import lineage

_RETRIEVAL = tuple(f"enrichment.{key}" for key in ("max_terms", "beta", "gamma", "epsilon"))
_REWRITING = tuple(f"enrichment.{key}" for key in ("candidates", "shortlist", "step", "omega"))
_RECIPE = ("model", "epochs", "frozen_layers", "learning_rate", "enrichment")
_SAMPLES = ("sentiment.sample", "sentiment.rewrite_sample")


def _experiments(state: HomeState) -> Iterator[Task]:
    """Up to three for each data set: `sentiment_experiments/KIND/DATASET`."""
    read = lineage.whole_home_result(state.database, "sentiment_examples")
    if not read or not read.details:
        return
    settings, profile = (
        state.settings.sentiment,
        Profile(home=state.home.root, given_settings=state.settings),
    )
    rewriter = versions.llm_version(profile, versions.REWRITE_PROMPT, versions.CORRECTION_PROMPT)
    rewriting = _REWRITING if rewriter else ()

    def task(kind: str, dataset: str, keys: tuple[str, ...], **inputs: object) -> Task:
        return Task(
            f"{EXPERIMENTS.name}/{kind}/{dataset}",
            "1",
            settings=(*_RETRIEVAL, *keys),
            home_results=(PROPOSITIONS,),
            more_inputs=lambda _: {"sentences": read.details[dataset], **inputs},
        )

    trained = sentiment_files.models_in_use(state.home.root)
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


def abandoned_experiments(state: HomeState) -> list[str]:
    """Experiments that failed and were then turned off, so no run would clear their failure."""
    failed = set(lineage.failed_under(state.database, EXPERIMENTS.name))
    return sorted(failed - {task.name for task in _experiments(state)}) if failed else []


def _abandoned_input(state: HomeState) -> dict[str, object]:
    abandoned = abandoned_experiments(state)
    return {"the choice of experiments": abandoned} if abandoned else {}


SENTIMENT_EXAMPLES = Task(
    "sentiment_examples",
    "1",
    folder="sentiment",
    suffixes=sentiment_files.SUFFIXES,
    more_inputs=_abandoned_input,
)
EXPERIMENTS: Task = Task(
    "sentiment_experiments",
    "1",
    home_results=(SENTIMENT_EXAMPLES, PROPOSITIONS),
    expand=_experiments,
)
