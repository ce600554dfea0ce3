"""The `corpus_statistics` asset."""

from collections import defaultdict
from dataclasses import asdict, dataclass, fields

from assets import previews
from assets.stage import Metadata, Stage, stage_asset
from pragsum.corpus_statistics import PairStatistics, exclusions, measure_lengths, measure_pair
from resources.store import corpus as store
from resources.store import references, reports
from resources.support.hashing import hash_value
from resources.tasks.corpus import FILTERS, MEASURES

_COLUMNS = ("preset", "language", "kept", "excluded", "words", "reference words", "compression")


@dataclass(frozen=True)
class _Pair:
    references: list[str]
    words: int
    text_hash: str
    language: str | None
    # None where its length is all that is wanted.
    text: str | None


def _measure_all(stage: Stage) -> None:
    database, reads_reports = stage.database, stage.settings.corpus.reads_reports

    def load(report_id: str) -> _Pair | None:
        if not (texts := references.as_given(database, report_id)):
            return None
        row = reports.describe(database, report_id)
        text = (
            reports.text(database, report_id) if reads_reports or row.preset != "report" else None
        )
        return _Pair(texts, row.words, row.text_hash, row.language, text)

    def save(report_id: str, statistics: PairStatistics | None) -> int:
        if statistics is None:
            return store.delete(database, report_id)
        return store.save(database, report_id, asdict(statistics))

    stage.update_reports(load, _measure, save, task=MEASURES.name, in_workers=reads_reports)


def _measure(pair: _Pair | None) -> PairStatistics | None:
    if pair is None:
        return None
    if pair.text is None:
        return measure_lengths(pair.words, pair.text_hash, pair.references)
    return measure_pair(pair.text, pair.references, pair.language)


def _excluded(stage: Stage) -> dict[str, str]:
    """A preset at a time, as the leaderboard keeps them apart."""
    filters, names = stage.settings.corpus, [field.name for field in fields(PairStatistics)]
    by_preset: defaultdict[str, dict[str, PairStatistics]] = defaultdict(dict)
    for row in store.all_rows(stage.database) if filters.has_filter else ():
        if filters.filters(row.preset):
            pair = PairStatistics(*(getattr(row, name) for name in names))
            by_preset[row.preset][row.report_id] = pair
    return {
        report_id: setting
        for pairs in by_preset.values()
        for report_id, setting in zip(pairs, exclusions(list(pairs.values()), filters), strict=True)
        if setting
    }


@stage_asset(kinds={"python", "postgres"}, in_batches=_measure_all)
def corpus_statistics(stage: Stage) -> Metadata:
    """The lengths of each report and its references, and how far those quote it.

    The filters in the settings' `corpus` keep unfit pairs off the leaderboard.
    """
    if stage.stale(FILTERS.name):
        excluded = _excluded(stage)
        stage.rows_changed += store.exclude(stage.database, excluded)
        stage.record_whole(hash_value(excluded), task=FILTERS.name)
    return {"means": previews.table(_COLUMNS, store.means(stage.database))}
