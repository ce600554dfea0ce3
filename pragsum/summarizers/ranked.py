"""A report's default method: the highlights and the heart of the letter, in whole sentences."""

from pragsum.documents.model import Document
from pragsum.presets import FEWEST_WORDS
from pragsum.profile import Profile
from pragsum.ranking.features import describe_units
from pragsum.ranking.passages import assemble
from pragsum.ranking.sections import NEVER_QUOTED, sections_of
from pragsum.ranking.selection import select_lines
from pragsum.ranking.units import read_units
from pragsum.summarizers.quoting import quote_best, sentences_in
from pragsum.summarizers.spans import passages_from_spans
from pragsum.summary import Passage

_FEWEST_WORDS = 15


def summarize(document: Document, profile: Profile, words: int) -> tuple[Passage, ...]:
    # With fewer, the ranker finds no passage to fit. The rule cuts what is over.
    words = words if profile.preset.is_report else max(words, FEWEST_WORDS)
    units = read_units(document, words)
    if not units:
        return () if profile.preset.is_report else _first_words(document, profile, words)
    ranker = profile.ranker
    found = ranker.reader.look_up([unit.text for unit in units], document.language)
    chances = ranker.predict(describe_units(units, found))
    runs = select_lines(document, units, found, chances, words)
    if sum(line.words for run in runs for line in run) >= min(
        _FEWEST_WORDS, found.counts.sum() / 5
    ):
        return assemble(document, units, runs)
    return _first_words(document, profile, words)


def _first_words(document: Document, profile: Profile, words: int) -> tuple[Passage, ...]:
    spans = _spans_not_excluded(document)
    if profile.preset.is_report:
        return passages_from_spans(document, spans, words)
    return quote_best(document, sentences_in(document, spans), profile.preset.length)


def _spans_not_excluded(document: Document) -> list[tuple[int, int]]:
    """For a file with next to no whole sentences, such as a bare table."""
    starts = document.block_starts
    sections = sections_of(document)
    allowed = [section for section in sections if section.role not in NEVER_QUOTED] or sections
    return [(starts[section.start], starts[section.end] - 1) for section in allowed]
