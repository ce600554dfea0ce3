"""A new matter inside an old risk: a war, a chemical or a fire that the risk now dwells on."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from pragsum.changes.risks.quoting import Quote, quote_of, sentences_in, statements
from pragsum.changes.risks.reading import Risks
from pragsum.changes.risks.terms import Hashes
from pragsum.changes.words import risk_words

# In one risk. A name that is spread over many is, as a rule, a new example of each.
_FEWEST_MENTIONS = 4
# A new abbreviation often stands for an old thing, such as an agency or a law.
_FEWEST_OF_AN_ABBREVIATION = 8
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
    by_risk = [Counter(_CAPITALIZED.findall(text.text, *risk.whole)) for risk in risks.listed]
    often = {word for own in by_risk for word in own if own[word] >= _FEWEST_OF_AN_ABBREVIATION}
    are_names = not risk_words(text.document.language).data["capitalizes_nouns"]
    kept = [
        word
        for own in by_risk
        for word in own.elements()
        if (are_names if word.istitle() else word in often)
    ]
    terms, counts = np.unique(text.lexicon.terms_in(" ".join(kept)), return_counts=True)
    names: Hashes = terms[risks.in_risks[terms] <= counts]
    return names


def _own_names(own: Risks, other: Risks) -> Hashes:
    companies = " ".join(report.text.document.company or "" for report in (own, other))
    return own.text.lexicon.terms_in(companies)


def _quoted(own: Risks, other: Risks, term: int) -> Iterator[Matter]:
    """Each new sentence that states a risk of the term, in the risks that dwell on it."""
    text = own.text
    places = [
        place
        for risk, terms, stated in zip(own.listed, own.terms, own.quotes, strict=True)
        if stated and np.count_nonzero(terms == term) >= _FEWEST_MENTIONS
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
