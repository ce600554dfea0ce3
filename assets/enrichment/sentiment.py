"""The `sentiment_examples` and `sentiment_experiments` assets."""

import json
from collections.abc import Mapping
from typing import TYPE_CHECKING

from assets import previews
from assets.definition import asset
from assets.enrichment.sentiment_tasks import EXPERIMENTS, SENTIMENT_EXAMPLES, abandoned_experiments
from assets.folder_reading import read_files
from assets.step import Metadata, Step
from pragsum.errors import PragsumError, UnreadableError
from pragsum.runtime.atomic import remove, write_text
from pragsum.sentiment.files import MODELS, POINTER, models_in_use
from resources.store import files, lineage
from resources.store import sentiment as store
from resources.store.lineage import WHOLE_HOME
from resources.support.hashing import hash_value

if TYPE_CHECKING:
    from pragsum.sentiment.experiments import Experiments


@asset(SENTIMENT_EXAMPLES, kinds={"python", "postgres"})
def sentiment_examples(step: Step) -> Metadata:
    """The labelled sentences in the sentiment folder, a data set a file, a fifth of each for test.

    The split is by a sentence's letters alone, so no copy of it is on the other side.
    """
    from pragsum.sentiment.datasets import dataset_of, parse_examples

    step.note_reasons()
    database, survey = step.database, step.planner.survey("sentiment")
    for path, _, found in read_files(step, survey, parse_examples):
        if found is not None:
            step.rows_changed += store.save_examples(database, path, dataset_of(path), found)
    step.rows_changed += files.delete_missing(database, "sentiment", "sentiment_examples")
    datasets = store.datasets(database)
    versions = {row.dataset: row.version for row in datasets}
    tasks = lineage.tasks_under(database, EXPERIMENTS.name)
    gone = [task for task in tasks if task.split("/", 2)[2] not in versions]
    store.delete_results(database, gone)
    lineage.forget(database, [*gone, *abandoned_experiments(step.planner)])
    step.record_for_home(hash_value(versions), details=versions)
    return {
        "dagster/row_count": sum(row.sentences for row in datasets),
        "folder": str(survey.root),
        "datasets": previews.table(
            ("data set", "sentences", "test"), (row[:3] for row in datasets)
        ),
    }


@asset(EXPERIMENTS, kinds={"pytorch", "postgres"}, priority=-1)
def sentiment_experiments(step: Step) -> Metadata:
    """Accuracy and perplexity with and without enrichment, on each data set's test sentences.

    An encoder is fine-tuned once for each set of sentences. Where an LLM is named, it labels a
    sample with no shots and a few, after the whole method and after each ablation.
    """
    is_finished = True
    for task in step.planner.tasks(step.asset):
        for stale in step.stale(task):
            try:
                step.rows_changed += _run(step, task.name)
            except PragsumError as error:
                step.log.warning(f"{task.name}: {error}")
                store.delete_results(step.database, [task.name])
                if not isinstance(error, UnreadableError):
                    stale.inputs[lineage.TRANSIENT], is_finished = True, False
                step.record(task, WHOLE_HOME, stale.inputs, None, error=str(error))
            else:
                # `stale.inputs` is outdated by now, as the models just made are inputs too.
                step.record_for_home(task=task)
            step.database.commit()
    if is_finished and (step.pipeline.home.root / MODELS).is_dir():
        _delete_unused(step)
    header = ("data set", "classifier", "enrichment", "sentences", "plain", "enriched")
    return {"accuracy": previews.table(header, store.accuracies(step.database))}


def _run(step: Step, task: str) -> int:
    _, kind, dataset = task.split("/", 2)
    database, experiments = step.database, _experiments(step, dataset)
    if kind == "perplexity":
        return store.save_perplexity(database, task, dataset, experiments.perplexity())
    if kind == "prompted":
        return store.save_trials(database, task, dataset, experiments.prompt())
    trial, models = experiments.fine_tune(step.pipeline.home.root / MODELS)
    _put_in_use(step, {dataset: models})
    return store.save_trials(database, task, dataset, [trial])


def _experiments(step: Step, dataset: str) -> "Experiments":
    from pragsum.sentiment.experiments import Experiments
    from resources.learning.knowledge_base import home_knowledge

    database, profile = step.database, step.pipeline.profile()
    return Experiments(
        store.examples(database, dataset), home_knowledge(database, profile), profile
    )


def _put_in_use(step: Step, new: Mapping[str, dict[str, str]]) -> None:
    home = step.pipeline.home.root
    known = {**models_in_use(home), **new}
    datasets = [row.dataset for row in store.datasets(step.database)]
    in_use = {dataset: known[dataset] for dataset in datasets if dataset in known}
    write_text(home / POINTER, json.dumps(in_use, indent=2))


def _delete_unused(step: Step) -> None:
    """Deletes unused models, which are large. It runs last, so a renamed data set keeps them."""
    _put_in_use(step, {})
    home = step.pipeline.home.root
    kept = {name for models in models_in_use(home).values() for name in models.values()}
    for path in (home / MODELS).iterdir():
        if path.is_dir() and path.name not in kept:
            remove(path)
