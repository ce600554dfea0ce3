"""For lessons: a sentence from every section that has prose, and then what covers the most."""

from collections.abc import Sequence

import numpy as np

from pragsum.documents.model import Document
from pragsum.profile import Profile
from pragsum.summarizers.quoting import Sentence, prose_sentences, quote
from pragsum.summarizers.salience.selection import SentenceSelector
from pragsum.summary import Passage
from pragsum.text.sentences import is_finished

# A section's first sentence says what it is about.
_OPENING = 1.15
_FEWEST_WORDS = 4
_LONGEST_TITLE = 12


def summarize(document: Document, profile: Profile, words: int) -> tuple[Passage, ...]:
    sentences = prose_sentences(document)
    if not sentences:
        return ()
    selector = SentenceSelector(sentences, document.language, "lesson", profile.preset.length)
    sections = []
    for numbers in _sections(document, sentences):
        selector.weights[numbers[0]] *= _OPENING
        sections.append(_quotable(numbers, sentences))
    worths = selector.worths()
    densities = selector.densities(worths)
    # Room is kept for the shortest sentence of each section to come. Where even those are too
    # many for the rule, the sections that need the most words go without.
    needs = [int(selector.words[numbers].min()) for numbers in sections]
    cheapest = np.argsort(needs, kind="stable")
    covered = cheapest[np.cumsum(np.take(needs, cheapest)) <= selector.length.max_words]
    spare_words = sum(needs[section] for section in covered)
    for section in sorted(covered):
        spare_words -= needs[section]
        ranked = sorted(sections[section], key=lambda number: -densities[number])
        for number in [n for n in ranked if selector.fits(n, spare_words)][:1]:
            selector.take(number, worths)
    return quote(document, selector.chosen(selector.fill()))


def _quotable(numbers: list[int], sentences: Sequence[Sentence]) -> list[int]:
    whole = [n for n in numbers if is_finished(sentences[n].text)]
    return [n for n in whole if sentences[n].words >= _FEWEST_WORDS] or whole or numbers


def _sections(document: Document, sentences: Sequence[Sentence]) -> list[list[int]]:
    """Sentence numbers by section. A short question on its own line counts as a heading."""
    sections: dict[int, list[int]] = {}
    ends = ["", *(sentence.text[-1] for sentence in sentences), "?"]
    start = -1
    for number, sentence in enumerate(sentences):
        before, own, after = ends[number : number + 3]
        # One of a list of questions, or one that a colon announces, is no title.
        is_title = own == "?" and before not in ("?", ":") and after != "?"
        is_line = sentence.text == document.blocks[sentence.block].text
        if (
            is_title
            and is_line
            and sentence.kind == "paragraph"
            and sentence.words <= _LONGEST_TITLE
        ):
            start = sentence.block
        else:
            sections.setdefault(max(start, sentence.heading), []).append(number)
    return list(sections.values())
