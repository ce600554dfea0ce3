"""The `meta_evaluation` asset."""

from collections import defaultdict
from dataclasses import astuple
from functools import partial

import msgspec

from assets import previews
from assets.intake import read_files
from assets.stage import Metadata, Stage, stage_asset
from pragsum.errors import PragsumError
from pragsum.metrics.ratings.correlation import correlate
from pragsum.metrics.ratings.datasets import Dataset, assemble, imported_datasets
from pragsum.metrics.ratings.reading import RatingsFile, Source, parse_ratings
from pragsum.metrics.ratings.texts import rated_texts
from pragsum.metrics.recipes import DEFAULT_GROUP, Group, chosen_metrics, costly_groups
from pragsum.metrics.scorer import Score, Scorer
from pragsum.profile import Profile
from pragsum.runtime.workers import map_here, map_isolated
from resources.store import lineage
from resources.store import ratings as store
from resources.support.hashing import hash_value

# A document, and its summaries by the hash of what their scores are made from.
_Pending = tuple[Source, dict[str, str]]


@stage_asset(kinds={"python", "postgres"})
def meta_evaluation(stage: Stage) -> Metadata:
    """How well each metric agrees with people's ratings, by document and by system.

    The ratings are the files of the home's ratings folder, and those of `pragsum ratings import`.
    """
    survey = stage.planner.survey("ratings")
    for path, _, parsed in read_files(stage, survey, parse_ratings):
        if parsed:
            store.save_file(stage.database, path, msgspec.msgpack.encode(parsed))
    for stale in stage.stale():
        lasting, passing = _evaluate(stage, folder_is_there=not survey.closed)
        if passing:
            stale.inputs[lineage.PASSING] = True
        error = "; ".join(dict.fromkeys([*lasting, *passing[:1]])) or None
        stage.record(
            stage.asset, stale.report_id, stale.inputs, hash_value(stale.inputs), error=error
        )
    header = ("data set", "quality", "metric", "Spearman", "Kendall")
    return {
        "folder": str(survey.root),
        "strongest": previews.table(header, store.strongest_correlations(stage.database)),
    }


def _evaluate(stage: Stage, *, folder_is_there: bool) -> tuple[list[str], list[str]]:
    """Gives the faults of the files, and those of the models."""
    database, metrics = stage.database, chosen_metrics(stage.settings)
    store.keep_scores(database)
    imported = imported_datasets(store.mean_ratings(database), store.kept_scores(database))
    files = {
        path: msgspec.msgpack.decode(content, type=RatingsFile)
        for path, content in store.files(database, with_missing=not folder_is_there).items()
    }
    datasets, orphans = assemble(files, [dataset.name for dataset in imported], metrics)
    faults = _score(stage, datasets)
    rows = {dataset.name: list(correlate(dataset, metrics)) for dataset in (*imported, *datasets)}
    stage.rows_changed += store.replace_correlations(database, rows)
    advice = "has no summaries, and no other file has its documents; add a column named summary"
    return [f"{path} {advice}" for path in orphans], faults


def _score(stage: Stage, datasets: list[Dataset]) -> list[str]:
    """Gives each item its scores. Only those of new texts, or by a new recipe, are computed."""
    stored = store.text_scores(stage.database)
    known = {key: {m: Score(*each) for m, each in row.items()} for key, row in stored.items()}
    faults: list[str] = []
    used: set[str] = set()
    for group in (DEFAULT_GROUP, *costly_groups(stage.settings, stage.pipeline.home.root)):
        keyed = [(hash_value(text.inputs(group)), text) for text in rated_texts(datasets)]
        pending: dict[Source, dict[str, str]] = defaultdict(dict)
        for key, text in keyed:
            if key not in known:
                pending[text.source][key] = text.item.summary
        faults += _compute(stage, group, list(pending.items()), known)
        for key, text in keyed:
            text.take(known.get(key, {}))
            used.add(key)
    store.drop_text_scores(stage.database, stored.keys() - used)
    return faults


def _compute(
    stage: Stage, group: Group, pending: list[_Pending], known: dict[str, dict[str, Score]]
) -> list[str]:
    profile = Profile(home=stage.pipeline.home.root, given_settings=stage.settings)

    def score(work: _Pending) -> dict[str, tuple[dict[str, Score], list[PragsumError]]]:
        source, summaries = work
        scorer = Scorer(source.references, source.text, metrics=group.metrics, profile=profile)
        return {key: scorer.attempt(summary) for key, summary in summaries.items()}

    threads = group.threads(stage.settings)
    mapper = map_isolated if group.can_fork else partial(map_here, threads=threads)
    faults = []
    for _, outcome in stage.in_batches(mapper(score, pending), len(pending), group.name):
        if isinstance(outcome, PragsumError):
            faults.append(str(outcome))
            continue
        sound = {}
        for key, (scores, errors) in outcome.items():
            known[key] = scores
            faults += map(str, errors)
            if not errors:
                sound[key] = {metric: astuple(score) for metric, score in scores.items()}
        store.save_text_scores(stage.database, sound)
    return faults
