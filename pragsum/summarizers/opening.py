"""For web pages: the text from the first sentence that is whole and on the page's subject."""

import re
from collections import Counter
from dataclasses import replace

from pragsum.documents.model import Document
from pragsum.profile import Profile
from pragsum.summarizers.cues import body_sentences, cue
from pragsum.summarizers.quoting import Sentence, is_brief, quote, quote_best
from pragsum.summarizers.terms import stems
from pragsum.summary import Passage
from pragsum.text.sentences import is_finished

# A page that has not come to its subject by then has no better start than its first sentence.
_LATEST_START = 12
# "MADRID (Wire) — ", "CLEVELAND, Ohio – " or "(Wire) - ".
_DATELINE = re.compile(
    r"(?:[A-Z]{3}[\w ,.]{0,40}? ?(?:\([\w ]{2,20}\))?|\([\w ]{2,20}\)) ?(?:[—–] ?|--? )(?=[A-Z])"
)
_ADDRESS = re.compile(r"://|www\.|\S@\S|(?:^| )#\w")
_FEWEST_WORDS = 4
_WORDS_OF_A_LONG_SENTENCE = 20


def summarize(document: Document, profile: Profile, words: int) -> tuple[Passage, ...]:
    sentences, language = body_sentences(document), document.language
    if is_brief(sentences, profile.preset.length):
        return quote(document, sentences)
    readable = [sentence for sentence in sentences if _is_readable(sentence, language)] or sentences
    uses = Counter(stems(document.text, language))

    def is_on_subject(sentence: Sentence) -> bool:
        own = Counter(stems(sentence.text, language))
        return any(uses[stem] > times for stem, times in own.items())

    start = next((n for n, each in enumerate(readable[:_LATEST_START]) if is_on_subject(each)), 0)
    run = [*map(_without_dateline, readable[start : start + 1]), *readable[start + 1 :]]
    return quote_best(document, run, profile.preset.length)


def _is_readable(sentence: Sentence, language: str | None) -> bool:
    is_whole = is_finished(sentence.text) or sentence.words >= _WORDS_OF_A_LONG_SENTENCE
    return (
        is_whole
        and sentence.words >= _FEWEST_WORDS
        and not _ADDRESS.search(sentence.text)
        and not cue(language, "asides").search(sentence.text.lower())
    )


def _without_dateline(sentence: Sentence) -> Sentence:
    if (dateline := _DATELINE.match(sentence.text)) is None:
        return sentence
    text = sentence.text[dateline.end() :]
    return replace(
        sentence, text=text, start=sentence.start + dateline.end(), words=len(text.split())
    )
