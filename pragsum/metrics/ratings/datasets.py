"""Puts ratings, sources and other raters' scores together, by their files' names."""

import re
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from statistics import fmean

from pragsum.corpus.rules import new_report_id
from pragsum.metrics.ratings.reading import Rated, RatingsFile, Source


@dataclass
class Item:
    """A rated summary."""

    document: str
    system: str
    # By quality, the mean of its raters.
    ratings: dict[str, float]
    summary: str = ""
    # By metric's name, or by (rater, quality) for another rater's scores of one quality.
    scores: dict[str | tuple[str, str], float] = field(default_factory=dict)


@dataclass
class Dataset:
    name: str
    items: list[Item]
    sources: dict[str, Source] = field(default_factory=dict)
    # Why a metric has no value, where that is known.
    reasons: dict[str, str] = field(default_factory=dict)


def assemble(
    files: Mapping[str, RatingsFile], taken: Collection[str], metrics: Collection[str]
) -> tuple[list[Dataset], list[str]]:
    """A file with summaries is a data set. Also gives the files that belong to none.

    `NAME_anything` belongs to the data set `NAME`. A file with no such name belongs to every data
    set that has its documents.
    """
    datasets: dict[str, Dataset] = {}
    others = {}
    for path, file in sorted(files.items()):
        if any(rated.summary for rated in file.rated):
            name = new_report_id(path, {*taken, *datasets})
            items = [Item(r.document, r.system, _means(r), r.summary) for r in file.rated]
            datasets[name] = Dataset(name, items, dict(file.sources))
        else:
            others[path] = file
    orphans = []
    for path, file in others.items():
        stem = path.rpartition(".")[0]
        owners = [key for key in datasets if re.match(rf"{re.escape(key)}[\W_]+[^\W_]", stem, re.I)]
        owner = max(owners, key=len, default="")
        rater = stem[len(owner) :].lstrip("_-. /")
        rater = stem if rater in metrics else rater
        chosen = [datasets[owner]] if owner else datasets.values()
        if not sum(_attach(dataset, file, rater) for dataset in chosen):
            orphans.append(path)
    return list(datasets.values()), orphans


def imported_datasets(
    ratings: Iterable[tuple[int, str, str, str, str, float]],
    scores: Iterable[tuple[int, str, float]],
) -> list[Dataset]:
    """One for each preset, from rows of id, preset, report, method, question and mean rating."""
    items: dict[int, Item] = {}
    datasets: dict[str, Dataset] = {}
    for key, preset, report, method, question, rating in ratings:
        if key not in items:
            items[key] = Item(report, method, {})
            datasets.setdefault(preset, Dataset(f"imported/{preset}", [])).items.append(items[key])
        items[key].ratings[question] = rating
    for key, metric, value in scores:
        if key in items:
            items[key].scores[metric] = value
    return list(datasets.values())


def _attach(dataset: Dataset, file: RatingsFile, rater: str) -> int:
    """Gives the number of the data set's summaries that the file bears on."""
    qualities = {quality for item in dataset.items for quality in item.ratings}
    theirs = {(rated.document, rated.system): _means(rated) for rated in file.rated}
    dataset.sources = file.sources | dataset.sources
    count = 0
    for item in dataset.items:
        stored = theirs.get((item.document, item.system), {})
        for quality, value in stored.items():
            item.scores[(rater, quality) if quality in qualities else f"{rater} {quality}"] = value
        count += bool(stored) or item.document in file.sources
    return count


def _means(rated: Rated) -> dict[str, float]:
    return {quality: fmean(values) for quality, values in rated.ratings.items()}
