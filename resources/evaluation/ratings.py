"""Scores the summaries that people have rated, and correlates each metric with the ratings."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import astuple
from functools import partial
from typing import Any

import msgspec

from pragsum.errors import PragsumError
from pragsum.metrics.groups import DEFAULT_GROUP, Group, chosen_metrics, costly_groups
from pragsum.metrics.ratings.correlation import correlate
from pragsum.metrics.ratings.datasets import Dataset, assemble, imported_datasets
from pragsum.metrics.ratings.reading import RatingsFile, Source
from pragsum.metrics.ratings.texts import rated_texts
from pragsum.metrics.scorer import Score, Scorer
from pragsum.profile import Profile
from pragsum.runtime.workers import map_here, map_isolated
from resources.planning.home_state import HomeState
from resources.store import ratings as store
from resources.support.hashing import hash_value

# Is given outcomes, their number and a title. It shows progress, and commits now and then.
Progress = Callable[[Iterator[Any], int, str], Iterator[Any]]
# A document, and its summaries by the hash of what their scores are made from.
_Pending = tuple[Source, dict[str, str]]


def correlate_ratings(
    state: HomeState, progress: Progress, *, folder_is_there: bool
) -> tuple[int, list[str], list[str]]:
    """Gives the number of rows changed, the faults of the files, and those of the models."""
    database, metrics = state.database, chosen_metrics(state.settings)
    store.keep_scores(database)
    imported = imported_datasets(store.mean_ratings(database), store.kept_scores(database))
    files = {
        path: msgspec.msgpack.decode(content, type=RatingsFile)
        for path, content in store.files(database, with_missing=not folder_is_there).items()
    }
    datasets, orphans = assemble(files, [dataset.name for dataset in imported], metrics)
    faults = _score(state, progress, datasets)
    rows = {dataset.name: list(correlate(dataset, metrics)) for dataset in (*imported, *datasets)}
    changed = store.replace_correlations(database, rows)
    advice = "has no summaries, and no other file has its documents; add a column named summary"
    return changed, [f"{path} {advice}" for path in orphans], faults


def _score(state: HomeState, progress: Progress, datasets: list[Dataset]) -> list[str]:
    """Gives each item its scores. Only those of new texts, or by a new recipe, are computed."""
    stored = store.text_scores(state.database)
    known = {key: {m: Score(*each) for m, each in row.items()} for key, row in stored.items()}
    faults: list[str] = []
    used: set[str] = set()
    for group in (DEFAULT_GROUP, *costly_groups(state.settings, state.home.root)):
        keyed = [(hash_value(text.inputs(group)), text) for text in rated_texts(datasets)]
        pending: dict[Source, dict[str, str]] = defaultdict(dict)
        for key, text in keyed:
            if key not in known:
                pending[text.source][key] = text.item.summary
        faults += _compute(state, progress, group, list(pending.items()), known)
        for key, text in keyed:
            text.take(known.get(key, {}))
            used.add(key)
    store.drop_text_scores(state.database, stored.keys() - used)
    return faults


def _compute(
    state: HomeState,
    progress: Progress,
    group: Group,
    pending: list[_Pending],
    known: dict[str, dict[str, Score]],
) -> list[str]:
    profile = Profile(home=state.home.root, given_settings=state.settings)

    def score(work: _Pending) -> dict[str, tuple[dict[str, Score], list[PragsumError]]]:
        source, summaries = work
        scorer = Scorer(source.references, source.text, metrics=group.metrics, profile=profile)
        return {key: scorer.attempt(summary) for key, summary in summaries.items()}

    threads = group.threads(state.settings)
    mapper = map_isolated if group.can_fork else partial(map_here, threads=threads)
    faults = []
    for _, outcome in progress(mapper(score, pending), len(pending), group.name):
        if isinstance(outcome, PragsumError):
            faults.append(str(outcome))
            continue
        sound = {}
        for key, (scores, errors) in outcome.items():
            known[key] = scores
            faults += map(str, errors)
            if not errors:
                sound[key] = {metric: astuple(score) for metric, score in scores.items()}
        store.save_text_scores(state.database, sound)
    return faults
