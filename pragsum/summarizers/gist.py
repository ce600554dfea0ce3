"""For news: the few sentences that hold the most of what an editor would say."""

import numpy as np

from pragsum.documents.model import Document
from pragsum.profile import Profile
from pragsum.summarizers.cues import body_sentences
from pragsum.summarizers.quoting import quote
from pragsum.summarizers.salience.selection import SentenceSelector
from pragsum.summary import Passage

# The summary is built from each of so many best sentences, and the best result is kept.
_STARTS = 5
# Writers put the topic first, in sentences that need no others.
_OPENING = 0.2
# Candidates are compared by F-measure against a summary of this share of the aim.
_IDEAL_LENGTH = 0.6


def summarize(document: Document, profile: Profile, words: int) -> tuple[Passage, ...]:
    sentences = body_sentences(document)
    if not sentences:
        return ()
    selector = SentenceSelector(sentences, document.language, "news", profile.preset.length)
    selector.weights *= 1 + _OPENING / np.arange(1, len(sentences) + 1)
    worths = selector.worths()
    choices = []
    for first in np.argsort(-selector.densities(worths), kind="stable")[:_STARTS]:
        selector.start()
        if selector.fits(first):
            selector.take(first, worths)
        choices.append(selector.fill())
    best = max(choices, key=lambda choice: choice.worth / (choice.words + words * _IDEAL_LENGTH))
    return quote(document, selector.chosen(best))
