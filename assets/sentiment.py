"""The `sentiment_examples` and `sentiment_experiments` assets."""

import json
from collections.abc import Mapping
from typing import TYPE_CHECKING

from assets import previews
from assets.intake import read_files
from assets.stage import Metadata, Stage, stage_asset
from pragsum.errors import PragsumError, UnreadableError
from pragsum.runtime.atomic import remove, write_text
from pragsum.sentiment.datasets import dataset_of, parse_examples
from pragsum.sentiment.files import MODELS, POINTER, models_in_use
from resources.store import files, lineage
from resources.store import sentiment as store
from resources.store.lineage import WHOLE_HOME
from resources.support.hashing import hash_value
from resources.tasks.enrichment import EXPERIMENTS, abandoned_experiments

if TYPE_CHECKING:
    from pragsum.sentiment.experiments import Experiments


@stage_asset(kinds={"python", "postgres"})
def sentiment_examples(stage: Stage) -> Metadata:
    """The labelled sentences in the sentiment folder, a data set a file, a fifth of each for test.

    The split is by a sentence's letters alone, so no copy of it is on the other side.
    """
    stage.note_reasons()
    database, survey = stage.database, stage.planner.survey("sentiment")
    for path, _, found in read_files(stage, survey, parse_examples):
        if found is not None:
            stage.rows_changed += store.save_examples(database, path, dataset_of(path), found)
    stage.rows_changed += files.withdraw_missing(database, "sentiment", "sentiment_examples")
    datasets = store.datasets(database)
    versions = {row.dataset: row.version for row in datasets}
    tasks = lineage.tasks_under(database, EXPERIMENTS)
    gone = [task for task in tasks if task.split("/", 2)[2] not in versions]
    store.delete_results(database, gone)
    lineage.forget(database, [*gone, *abandoned_experiments(stage.planner)])
    stage.record_whole(hash_value(versions), details=versions)
    return {
        "dagster/row_count": sum(row.sentences for row in datasets),
        "folder": str(survey.root),
        "datasets": previews.table(
            ("data set", "sentences", "test"), (row[:3] for row in datasets)
        ),
    }


@stage_asset(kinds={"pytorch", "postgres"}, priority=-1)
def sentiment_experiments(stage: Stage) -> Metadata:
    """Accuracy and perplexity with and without enrichment, on each data set's test sentences.

    An encoder is fine-tuned once for each set of sentences. Where an LLM is named, it labels a
    sample with no shots and a few, after the whole method and after each ablation.
    """
    is_finished = True
    for task in stage.planner.tasks(EXPERIMENTS):
        for stale in stage.stale(task.name):
            try:
                stage.rows_changed += _run(stage, task.name)
            except PragsumError as error:
                stage.context.log.warning(f"{task.name}: {error}")
                store.delete_results(stage.database, [task.name])
                if not isinstance(error, UnreadableError):
                    stale.inputs[lineage.PASSING], is_finished = True, False
                stage.record(task.name, WHOLE_HOME, stale.inputs, None, error=str(error))
            else:
                # Not `stale.inputs`, as the models that it has made are among them.
                stage.record_whole(task=task.name)
            stage.database.commit()
    if is_finished and (stage.pipeline.home.root / MODELS).is_dir():
        _delete_unused(stage)
    header = ("data set", "classifier", "enrichment", "sentences", "plain", "enriched")
    return {"accuracy": previews.table(header, store.accuracies(stage.database))}


def _run(stage: Stage, task: str) -> int:
    _, kind, dataset = task.split("/", 2)
    database, experiments = stage.database, _experiments(stage, dataset)
    if kind == "perplexity":
        return store.save_perplexity(database, task, dataset, experiments.perplexity())
    if kind == "prompted":
        return store.save_trials(database, task, dataset, experiments.prompt())
    trial, models = experiments.fine_tune(stage.pipeline.home.root / MODELS)
    _put_in_use(stage, {dataset: models})
    return store.save_trials(database, task, dataset, [trial])


def _experiments(stage: Stage, dataset: str) -> "Experiments":
    from pragsum.sentiment.experiments import Experiments
    from resources.learning.knowledge_base import home_knowledge

    database, profile = stage.database, stage.pipeline.profile()
    return Experiments(
        store.examples(database, dataset), home_knowledge(database, profile), profile
    )


def _put_in_use(stage: Stage, new: Mapping[str, dict[str, str]]) -> None:
    home = stage.pipeline.home.root
    known = {**models_in_use(home), **new}
    datasets = [row.dataset for row in store.datasets(stage.database)]
    in_use = {dataset: known[dataset] for dataset in datasets if dataset in known}
    write_text(home / POINTER, json.dumps(in_use, indent=2))


def _delete_unused(stage: Stage) -> None:
    """Each has hundreds of megabytes. Done last, so that a renamed data set keeps its models."""
    _put_in_use(stage, {})
    home = stage.pipeline.home.root
    kept = {name for models in models_in_use(home).values() for name in models.values()}
    for path in (home / MODELS).iterdir():
        if path.is_dir() and path.name not in kept:
            remove(path)
