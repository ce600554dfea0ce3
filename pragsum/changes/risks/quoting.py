"""The sentence or two with which a paragraph states its risk."""

from typing import NamedTuple

import numpy as np

from pragsum.changes.risks.sections import Paragraph, risk_words
from pragsum.changes.risks.terms import Hashes, Text, with_pairs
from pragsum.documents.paragraphs import Sentence, on_one_line
from pragsum.text.folding import fold
from pragsum.text.lists import split_list_mark
from pragsum.text.sentences import is_finished, split_sentences

# In characters.
_SHORTEST, _LONGEST, _LONGEST_TITLE = 40, 700, 160


class RiskQuote(NamedTuple):
    text: str
    page: int | None
    terms: Hashes
    # Whether it is the sentence that stands over its paragraph.
    is_caption: bool


def title_of(text: Text, paragraph: Paragraph) -> str | None:
    """A caption that is not a sentence."""
    caption = on_one_line(text.text[paragraph.start : paragraph.body_start]).strip(" :–")
    caption = marked[1] if (marked := split_list_mark(caption)) else caption
    return caption if 0 < len(caption) <= _LONGEST_TITLE and not is_finished(caption) else None


def quote_risk(text: Text, paragraph: Paragraph, subject: Hashes) -> RiskQuote | None:
    """The first sentence on the subject that can stand alone, with the harm that may follow."""
    title = title_of(text, paragraph)
    if title and risk_words(text.document.language)["management"].search(fold(title)):
        return None
    sentences = _sentences(text, paragraph, paragraph.body_start if title else paragraph.start)
    is_titled = title and _mentions(text, paragraph.start, paragraph.body_start, subject)
    is_row = "\t" in text.text[paragraph.start : paragraph.end]
    for place, sentence in enumerate(sentences):
        if not (is_titled or _mentions(text, sentence.start, sentence.end, subject)):
            continue
        for quoted in (sentences[place : place + 1], sentences[place : place + 2]):
            is_whole = is_row or is_finished(quoted[-1].text)
            if is_whole and _states_a_risk([one.text for one in quoted], text.document.language):
                words = " ".join(one.text for one in quoted)
                terms = text.terms_in(sentence.start, quoted[-1].end)
                if title and (is_titled or not place):
                    words = f"{title}: {words}"
                    terms = np.append(text.terms_in(paragraph.start, paragraph.body_start), terms)
                return RiskQuote(
                    words, text.page_at(sentence.start), terms, sentence.end <= paragraph.body_start
                )
    return None


def _mentions(text: Text, start: int, end: int, subject: Hashes) -> bool:
    return bool(np.isin(subject, with_pairs(text.terms_in(start, end))).any())


def _sentences(text: Text, paragraph: Paragraph, start: int) -> list[Sentence]:
    found = []
    for first, end in ((start, paragraph.body_start), (paragraph.body_start, paragraph.end)):
        # A table's cells stay apart.
        stretch = text.text[first:end].replace("\n", " ").replace("\t", "\n")
        for begin, stop in split_sentences(stretch, text.document.language):
            marked = split_list_mark(stretch[begin:stop])
            own = marked[1] if marked else stretch[begin:stop]
            found.append(Sentence(first + stop - len(own), own))
    return [sentence for sentence in found if sentence.text]


def _states_a_risk(sentences: list[str], language: str | None) -> bool:
    words, whole, last = risk_words(language), fold(" ".join(sentences)), fold(sentences[-1])
    return (
        _SHORTEST <= len(whole) <= _LONGEST
        and bool(words["threat"].search(last) and words["harm"].search(last))
        and "•" not in whole
        and not (words["management"].search(whole) or words["leaning"].match(whole))
    )
