"""The risks that one report states and another lacks.

A risk is new if it has no counterpart there, so one that was reworded, split, merged or moved is
not. Inside the old risks, only a matter that is newly named counts.
"""

from collections.abc import Iterator

import numpy as np

from pragsum.changes.risks.counterparts import Alignment
from pragsum.changes.risks.matters import new_matters
from pragsum.changes.risks.quoting import Quote
from pragsum.changes.risks.reading import Risks, growth
from pragsum.changes.risks.terms import Hashes

# Quotations that are as alike are one risk, as where a summary repeats its heading.
_SAME_QUOTE = 0.75
# Companies list their gravest risks first, and a sentence names its subject early.
_FADING = 0.99


def risks_only_in(own: Risks, other: Risks) -> list[Quote]:
    """The most particular first."""
    alignment = Alignment(own, other)
    quotes: list[Quote] = []
    # The terms of the text that the quotations stand for.
    reported: list[Hashes] = []
    for risk in alignment.candidates():
        if risk.chance >= risk.evidence.least_chance:
            reported.append(own.terms[risk.place])
            if all(alignment.cosine(risk.quote.terms, one.terms) < _SAME_QUOTE for one in quotes):
                quotes.append(risk.quote)
    for matter in new_matters(own, other):
        mentions = sum(np.sum(terms == matter.term) for terms in reported)
        is_quoted = any(matter.term in quote.terms for quote in quotes)
        if not is_quoted and 2 * mentions < own.in_risks[np.array([matter.term], np.uint32)][0]:
            quotes.append(matter.quote)
            reported.append(matter.around)
    return list(_most_particular_first(quotes, own, other))


def _most_particular_first(quotes: list[Quote], own: Risks, other: Risks) -> Iterator[Quote]:
    """By how much more the report now says of a subject that no earlier quotation has."""
    subjects = [quote.terms for quote in quotes]
    strengths = [
        np.log2(1 + own.in_risks[one])
        * growth(own, other, one)
        * _FADING ** (3 * place + np.arange(len(one)))
        for place, one in enumerate(subjects)
    ]
    left = list(range(len(quotes)))
    while left:
        best = max(left, key=lambda at: strengths[at].max(initial=0))
        yield quotes[best]
        left.remove(best)
        for at in left:
            strengths[at][np.isin(subjects[at], subjects[best])] = 0
