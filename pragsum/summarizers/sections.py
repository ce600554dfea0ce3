"""For lessons: a sentence from every section that has prose, and then what covers the most."""

from itertools import groupby

import numpy as np

from pragsum.documents.model import Document
from pragsum.documents.sentences import is_finished
from pragsum.profile import Profile
from pragsum.summarizers.quoting import prose_sentences, quote
from pragsum.summarizers.salience.selection import Chooser
from pragsum.summary import Passage

# A section's first sentence says what it is about.
_OPENING = 1.15
_FEWEST_WORDS = 4


def summarize(document: Document, profile: Profile, words: int) -> tuple[Passage, ...]:
    sentences = prose_sentences(document)
    if not sentences:
        return ()
    chooser = Chooser(sentences, document.language, "lesson", profile.preset.length)
    sections = []
    for _, group in groupby(range(len(sentences)), key=lambda number: sentences[number].heading):
        numbers = list(group)
        chooser.weights[numbers[0]] *= _OPENING
        whole = [n for n in numbers if is_finished(sentences[n].text)]
        sections.append(
            [n for n in whole if sentences[n].words >= _FEWEST_WORDS] or whole or numbers
        )
    worths = chooser.worths()
    densities = chooser.densities(worths)
    # Room is kept for the shortest sentence of each section to come. Where even those are too
    # many for the rule, the sections that need the most words go without.
    needs = [int(chooser.words[numbers].min()) for numbers in sections]
    cheapest = np.argsort(needs, kind="stable")
    covered = cheapest[np.cumsum(np.take(needs, cheapest)) <= chooser.length.max_words]
    spare_words = sum(needs[section] for section in covered)
    for section in sorted(covered):
        spare_words -= needs[section]
        ranked = sorted(sections[section], key=lambda number: -densities[number])
        for number in [n for n in ranked if chooser.fits(n, spare_words)][:1]:
            chooser.take(number, worths)
    return quote(document, chooser.chosen(chooser.fill()))
