"""Labelled sentences, and the results of the experiments on them."""

from collections.abc import Sequence
from dataclasses import astuple
from typing import TYPE_CHECKING, Any, NamedTuple

from pragsum.sentiment.examples import Example, split_of
from resources.postgres.database import Database

if TYPE_CHECKING:
    from pragsum.sentiment.results import Perplexity, Trial

_RESULT_TABLES = ("sentiment_predictions", "sentiment_results", "sentiment_perplexity")


def save_examples(database: Database, path: str, dataset: str, found: Sequence[Example]) -> int:
    rows = (
        (position, dataset, each.sentence, each.label, split_of(each.sentence))
        for position, each in enumerate(found)
    )
    return database.replace_rows("sentiment_examples", {"path": path}, rows)


class Dataset(NamedTuple):
    dataset: str
    sentences: int
    tested: int
    version: str


def datasets(database: Database) -> list[Dataset]:
    """The largest first."""
    return database.records(
        Dataset,
        """
        select dataset, count(*) as sentences, count(*) filter (where split = 'test') as tested,
            md5(string_agg(sentence || ' ' || label, ' ' order by sentence, label)) as version
        from sentiment_examples group by dataset order by sentences desc, dataset
        """,
    )


def examples(database: Database, dataset: str) -> list[Example]:
    query = """
        select sentence, label from sentiment_examples where dataset = :dataset
        order by path collate "C", position
    """
    return [Example(*row) for row in database.rows(query, dataset=dataset)]


def save_trials(database: Database, task: str, dataset: str, trials: Sequence["Trial"]) -> int:
    predictions = (
        (dataset, trial.classifier, trial.enrichment, position, *astuple(prediction))
        for trial in trials
        for position, prediction in enumerate(trial.predictions)
    )
    results = [
        (dataset, trial.classifier, trial.model, trial.enrichment, *comparison.flat())
        for trial in trials
        for comparison in trial.comparisons()
    ]
    database.replace_rows("sentiment_predictions", {"task": task}, predictions)
    return database.replace_rows("sentiment_results", {"task": task}, results)


def save_perplexity(
    database: Database, task: str, dataset: str, found: Sequence["Perplexity"]
) -> int:
    rows = [(dataset, *each.flat()) for each in found]
    return database.replace_rows("sentiment_perplexity", {"task": task}, rows)


def delete_results(database: Database, tasks: Sequence[str]) -> int:
    return sum(
        database.execute(
            f"delete from {table} where task = any(cast(:tasks as text[]))", tasks=list(tasks)
        )
        for table in _RESULT_TABLES
    )


def accuracies(database: Database) -> list[tuple[Any, ...]]:
    return database.rows(
        """
        select dataset, classifier, enrichment, sentences, plain_accuracy, enriched_accuracy
        from sentiment_results where scope = 'all' order by dataset, classifier, enrichment
        """
    )
