"""Measures each report against its references, and applies the settings' filters to those."""

from dataclasses import dataclass

from pragsum.corpus_statistics import PairStatistics, exclusions, measure_lengths, measure_pair
from pragsum.settings import Settings
from resources.postgres.database import Database
from resources.store import corpus as store
from resources.store import references, reports


@dataclass(frozen=True)
class Pair:
    references: list[str]
    words: int
    text_hash: str
    language: str | None
    # None where its length is all that is wanted.
    text: str | None


def load_pair(database: Database, report_id: str, *, with_text: bool) -> Pair | None:
    if not (texts := references.as_given(database, report_id)):
        return None
    row = reports.describe(database, report_id)
    text = reports.text(database, report_id) if with_text or row.preset != "report" else None
    return Pair(texts, row.words or 0, row.text_hash or "", row.language, text)


def measure(pair: Pair | None) -> PairStatistics | None:
    if pair is None:
        return None
    if pair.text is None:
        return measure_lengths(pair.words, pair.text_hash, pair.references)
    return measure_pair(pair.text, pair.references, pair.language)


def excluded_reports(database: Database, settings: Settings) -> dict[str, str]:
    """Each with the setting that excludes it. Presets are filtered apart, as they are ranked."""
    filters = settings.corpus
    by_preset = store.statistics(database) if filters.has_filter else {}
    return {
        report_id: setting
        for preset, pairs in by_preset.items()
        if filters.filters(preset)
        for report_id, setting in zip(pairs, exclusions(list(pairs.values()), filters), strict=True)
        if setting
    }
