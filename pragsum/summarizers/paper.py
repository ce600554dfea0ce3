"""For papers: a sentence each on motive, method and findings, and then what covers the most."""

from collections.abc import Mapping, Sequence

import numpy as np

from pragsum.documents.model import Document
from pragsum.profile import Profile
from pragsum.summarizers.cues import Flags, body_sentences, cue, title_of
from pragsum.summarizers.quoting import Sentence, quote
from pragsum.summarizers.salience.selection import SentenceSelector
from pragsum.summary import Passage

# Where each part lies in a paper without headings, as shares of its sentences.
_PARTS = {"finding": (0.4, 1.0), "motive": (0.0, 0.3), "method": (0.05, 0.6)}
_WITH_POINTER = 0.8
_WORDS_A_PART = 20


def summarize(document: Document, profile: Profile, words: int) -> tuple[Passage, ...]:
    sentences, language = body_sentences(document), document.language
    if not sentences:
        return ()
    selector = SentenceSelector(sentences, language, "paper", profile.preset.length)
    selector.weights[selector.cues["pointers"]] *= _WITH_POINTER
    titled = _titled_parts(document, sentences)
    for done, part in enumerate(_PARTS, 1):
        spare_words = min(_WORDS_A_PART, words // 4) * (len(_PARTS) - done)
        selector.take_one_of(_candidates(part, titled, selector.cues), spare_words)
    return quote(document, selector.chosen(selector.fill()))


def _candidates(part: str, titled: Sequence[str], cues: Mapping[str, Flags]) -> Flags:
    """The part's sentences that have its cues, or all of them where none has."""
    within: Flags = np.array(titled) == part
    if not within.any():
        start, end = _PARTS[part]
        place = np.arange(len(titled)) / len(titled)
        within = (start <= place) & (place < end)
    worded = cues[part] | cues["conclusion"] if part == "finding" else cues[part]
    return within & worded if (within & worded).any() else within


def _titled_parts(document: Document, sentences: Sequence[Sentence]) -> list[str]:
    """Each sentence's part, by the last heading that names one."""
    part, parts = "", {-1: ""}
    for number, block in enumerate(document.blocks):
        if block.kind == "heading":
            title = title_of(document, number)
            named = [key for key in _PARTS if cue(document.language, f"{key}_titles").match(title)]
            parts[number] = part = named[0] if named else part
    return [parts[sentence.heading] for sentence in sentences]
