"""A new matter inside an old risk: a war, a law or a fire that is now named again and again."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from pragsum.changes.risks.quoting import Quote, quote_of, sentences_in, statements
from pragsum.changes.risks.reading import Risks
from pragsum.changes.risks.terms import Hashes
from pragsum.changes.words import risk_words

_FEWEST_MENTIONS = 3
# A new abbreviation often stands for an old thing.
_FEWEST_OF_AN_ABBREVIATION = 5
# The whole report must speak of it so many times more than the other does.
_TIMES_MORE = 2.5
# A name that was only put into an old sentence makes no new risk.
_MOST_KEPT_WORDING, _MOST_LIKENESS = 0.45, 0.5
_CAPITALIZED = re.compile(r"\b[A-ZÀ-ÞΆ-Ω][^\W\d_]{2,}\b")


class Matter(NamedTuple):
    term: int
    quote: Quote
    # The terms of the paragraph that it is quoted from.
    around: Hashes


def new_matters(own: Risks, other: Risks) -> Iterator[Matter]:
    """The most often named first."""
    terms = np.setdiff1d(np.union1d(_names(own), own.text.lexicon.common), _own_names(own, other))
    is_new = (
        (own.in_risks[terms] >= _FEWEST_MENTIONS)
        & (other.in_risks[terms] == 0)
        & (own.everywhere[terms] >= _TIMES_MORE * other.everywhere[terms])
    )
    terms = terms[is_new]
    for term in terms[np.argsort(-own.in_risks[terms], kind="stable")].tolist():
        # A sentence that opens with the name is about it.
        found = _quoted(own, other, term)
        if matter := min(found, key=lambda one: np.argmax(one.quote.terms == term), default=None):
            yield matter


def _names(risks: Risks) -> Hashes:
    """The terms that its risks always write with a capital."""
    text = risks.text
    words = [word for risk in risks.listed for word in _CAPITALIZED.findall(text.text, *risk.whole)]
    are_names = not risk_words(text.document.language).data["capitalizes_nouns"]
    kept = [
        word
        for word, count in Counter(words).items()
        if (count >= _FEWEST_OF_AN_ABBREVIATION if word.isupper() else are_names)
        for _ in range(count)
    ]
    terms, counts = np.unique(text.lexicon.terms_in(" ".join(kept)), return_counts=True)
    names: Hashes = terms[risks.in_risks[terms] <= counts]
    return names


def _own_names(own: Risks, other: Risks) -> Hashes:
    companies = " ".join(report.text.document.company or "" for report in (own, other))
    return own.text.lexicon.terms_in(companies)


def _quoted(own: Risks, other: Risks, term: int) -> Iterator[Matter]:
    """By each new sentence that states a risk of it."""
    text = own.text
    places = [
        place
        for risk, terms, stated in zip(own.listed, own.terms, own.quotes, strict=True)
        if stated and term in terms
        for place in (risk.heading, *risk.paragraphs)
        if place
    ]
    for place in places:
        around = text.terms_in(*place)
        for stretch in statements(text, list(sentences_in(text, place))) if term in around else ():
            quote = quote_of(text, stretch)
            if (
                term in quote.terms
                and other.kept_wording(quote.terms) <= _MOST_KEPT_WORDING
                and other.likeness(quote.terms) <= _MOST_LIKENESS
            ):
                yield Matter(term, quote, around)
