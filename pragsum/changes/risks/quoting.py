"""The words with which a report states a risk."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np

from pragsum.changes.risks.listing import Risk, Stretch
from pragsum.changes.risks.terms import Hashes, Text
from pragsum.changes.words import risk_words
from pragsum.documents.paragraphs import on_one_line
from pragsum.text.folding import fold
from pragsum.text.lists import split_list_mark
from pragsum.text.sentences import is_finished, split_prose

# In characters.
_SHORTEST, _LONGEST, _LONGEST_TITLE = 40, 700, 160
# In words. A longer heading over a risk factor is a sentence, even without its stop.
_LONGEST_NAME = 7
# A risk is stated at the start of its text. What follows tells how it is managed.
_OPENING_SENTENCES = 3


class Quote(NamedTuple):
    text: str
    page: int | None
    terms: Hashes


def quote_risk(text: Text, risk: Risk, is_factor: bool) -> Quote | None:
    """Its heading if that is a sentence, or else its title with the sentence that states it.

    None for what states no risk, such as an introduction or a part on how risks are managed.
    """
    words = risk_words(text.document.language)
    heading = list(sentences_in(text, risk.heading)) if risk.heading else []
    title = " ".join(words_of(text, sentence) for sentence in heading).strip(" :–")
    is_a_sentence = is_finished(title) or (
        title.count(" ") >= _LONGEST_NAME and words["threat"].search(fold(title))
    )
    if is_a_sentence and (is_factor or next(statements(text, heading), None)):
        fitting = [one for one in heading if one.end - heading[0].start <= _LONGEST] or heading[:1]
        return quote_of(text, Stretch(heading[0].start, fitting[-1].end))
    body = (one for paragraph in risk.paragraphs for one in sentences_in(text, paragraph))
    opening = list(islice(body, _OPENING_SENTENCES))
    stated = next(statements(text, opening), None)
    if stated is None or words["management"].search(fold(title)):
        return None
    quote = quote_of(text, stated)
    if not risk.heading or not 0 < len(title) <= _LONGEST_TITLE:
        return quote
    titled = f"{title}{'' if is_finished(title) else ':'} {quote.text}"
    return Quote(titled, quote.page, np.append(text.terms_in(*risk.heading), quote.terms))


def statements(text: Text, sentences: list[Stretch]) -> Iterator[Stretch]:
    """Each sentence that states a risk, alone or with the next, which gives the harm."""
    for place, first in enumerate(sentences):
        for last in sentences[place : place + 2]:
            if _states_a_risk(text, Stretch(first.start, last.end), last):
                yield Stretch(first.start, last.end)
                break


def _states_a_risk(text: Text, stretch: Stretch, last: Stretch) -> bool:
    words = risk_words(text.document.language)
    whole, ending = fold(words_of(text, stretch)), fold(words_of(text, last))
    is_a_cell = "\t" in text.text[max(0, last.start - 1) : last.end + 1]
    return (
        _SHORTEST <= len(whole) <= _LONGEST
        and (is_finished(ending) or is_a_cell)
        and not (text.text[stretch.start].islower() or "•" in whole)
        and bool(words["threat"].search(ending) and words["harm"].search(ending))
        and not (words["management"].search(whole) or words["leaning"].match(whole))
    )


def sentences_in(text: Text, stretch: Stretch) -> Iterator[Stretch]:
    """Without their list marks. A table's cells stay apart."""
    prose = text.text[stretch.start : stretch.end].replace("\n", " ").replace("\t", "\n")
    for start, end in split_prose(prose, text.document.language):
        marked = split_list_mark(prose[start:end])
        yield Stretch(
            stretch.start + (end - len(marked[1]) if marked else start), stretch.start + end
        )


def quote_of(text: Text, stretch: Stretch) -> Quote:
    return Quote(words_of(text, stretch), text.page_at(stretch.start), text.terms_in(*stretch))


def words_of(text: Text, stretch: Stretch) -> str:
    return on_one_line(text.text[stretch.start : stretch.end])
