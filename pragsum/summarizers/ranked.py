"""A report's default method: the highlights and the heart of the letter, in whole sentences.

It always states the statutory result and its cause. With no letter, the brief's topics stand in.
"""

from pragsum.documents.model import BlockKind, Document
from pragsum.outline import outline_of
from pragsum.presets import FEWEST_WORDS
from pragsum.profile import Profile
from pragsum.ranking.features import describe_units
from pragsum.ranking.passages import assemble
from pragsum.ranking.sections import NEVER_QUOTED, sections_of
from pragsum.ranking.selection import select_lines
from pragsum.summarizers.quoting import quote_best, sentences_in
from pragsum.summarizers.spans import passages_from_spans
from pragsum.summary import Passage
from pragsum.text.words import count_words
from pragsum.topics.passages import find_passages
from pragsum.topics.reading import Reading
from pragsum.topics.summary_facts import read_with_facts

_FEWEST_WORDS = 15
# In characters.
_SHORT_TEXT = 1_500


def summarize(document: Document, profile: Profile, words: int) -> tuple[Passage, ...]:
    # With fewer, the ranker finds no passage to fit. The rule cuts what is over.
    words = words if profile.preset.is_report else max(words, FEWEST_WORDS)
    if profile.preset.is_report and (passages := _topics_without_letter(document, words)):
        return passages
    ranker = profile.ranker
    units, found, facts = read_with_facts(document, ranker.reader, words)
    if not units:
        return () if profile.preset.is_report else _first_words(document, profile, words)
    chances = ranker.predict(describe_units(units, found))
    runs = select_lines(document, units, found, chances, facts, words)
    if sum(line.words for run in runs for line in run) >= min(
        _FEWEST_WORDS, found.counts.sum() / 5
    ):
        return assemble(document, units, runs)
    return _first_words(document, profile, words)


def _topics_without_letter(document: Document, words: int) -> tuple[Passage, ...]:
    """Empty for a short text, which is all to the point, and where the topics find too little."""
    if outline_of(document).has_letter or len(document.text) < _SHORT_TEXT:
        return ()
    found, _ = find_passages(Reading.whole(document), words)
    if sum(count_words(passage.text) for passage in found) < _FEWEST_WORDS:
        return ()
    spans = sorted({span: passage.section for passage in found for span in passage.spans}.items())
    passages: list[Passage] = []
    for (index, start, end), section in spans:
        block = document.blocks[index]
        text = block.text[start:end].replace("\t", " ")
        kind: BlockKind = "list_item" if block.kind == "list_item" and not start else "paragraph"
        passages.append(Passage(text, block.page_at(start), section, (kind,)))
    return tuple(passages)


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
