"""The retrieval study. Its models lie in a temporary folder, and the home's stay as they are."""

import tempfile
from collections.abc import Sequence
from dataclasses import astuple
from functools import partial
from pathlib import Path

from tqdm import tqdm

from pragsum.errors import PragsumError
from pragsum.ranking.chunk_order import rank_chunks
from pragsum.retrieval.embedders import Embedder, load_embedder
from pragsum.retrieval.study import BASE, TUNED, Study, mean_quality, plan_trials
from pragsum.runtime.workers import map_here, map_isolated
from resources.learning.embedder_training import fetch_base, tune
from resources.planning.pipeline import Pipeline
from resources.store import lineage, references, reports
from resources.store import study as store
from resources.store.references import TrainingReport
from resources.store.task_names import WAREHOUSE


def run_study(pipeline: Pipeline, run_id: str) -> None:
    store.save(pipeline.database, run_id, _trial_results(pipeline))
    lineage.mark_lost(pipeline.database, WAREHOUSE)
    pipeline.database.commit()


def _trial_results(pipeline: Pipeline) -> list[tuple[object, ...]]:
    database, settings = pipeline.database, pipeline.settings
    train, judged = store.samples(database, settings.study)
    own = [(r.language, text) for r in train for text in references.cleaned(database, r.report_id)]
    with tempfile.TemporaryDirectory() as scratch:
        embedders = _embedders(pipeline, train, Path(scratch))
        trials = plan_trials()
        threshold = settings.labels.judging_threshold
        by_ranker = partial(rank_chunks, pipeline.profile().ranker)
        study = Study.prepare((t.setup for t in trials), embedders, own, threshold, by_ranker)
        loaded = (
            (reports.document(database, r.report_id), references.cleaned(database, r.report_id))
            for r in judged
        )
        mapper = map_isolated if embedders[BASE].is_static else map_here
        outcomes = mapper(lambda report: study.try_report(report[0].restore(), report[1]), loaded)
        qualities = []
        for _, outcome in tqdm(outcomes, "Studying", len(judged), unit="report", disable=None):
            if isinstance(outcome, PragsumError):
                raise outcome
            qualities.append(outcome)
    sample = (len(train), settings.study.split, len(judged))
    return [
        (
            trial.factor,
            trial.value,
            *astuple(trial.setup),
            *astuple(mean_quality(each[trial.setup] for each in qualities)),
            *sample,
        )
        for trial in trials
    ]


def _embedders(
    pipeline: Pipeline, train: Sequence[TrainingReport], scratch: Path
) -> dict[str, Embedder]:
    folders = {BASE: scratch / BASE, TUNED: scratch / TUNED}
    fetch_base(pipeline, folders[BASE])
    # Its checkpoint is chosen on a tenth of the training reports, never on those that judge it.
    tune(pipeline, folders[BASE], train, [], folders[TUNED])
    trusted = pipeline.settings.embedder.trust_remote_code
    return {name: load_embedder(path, trust_remote_code=trusted) for name, path in folders.items()}
