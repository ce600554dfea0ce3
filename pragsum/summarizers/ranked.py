"""The default method: the highlights and the heart of the letter, in whole sentences."""

from pragsum.documents.model import Document
from pragsum.profile import Profile
from pragsum.ranking.features import describe_units
from pragsum.ranking.passages import assemble
from pragsum.ranking.selection import select_lines
from pragsum.ranking.units import read_units
from pragsum.summarizers.spans import passages_from_spans
from pragsum.summary import Passage


def summarize(document: Document, profile: Profile, words: int) -> tuple[Passage, ...]:
    units = read_units(document, words)
    if not units:
        return ()
    ranker = profile.ranker
    found = ranker.reader.look_up([unit.text for unit in units], document.language)
    chances = ranker.predict(describe_units(units, found))
    if runs := select_lines(units, found, chances, words, document.language):
        return assemble(document, units, runs)
    return passages_from_spans(document, [(0, len(document.text))], words)
