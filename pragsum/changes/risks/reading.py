"""All that a comparison needs to know of one report's risks."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from pragsum.changes.risks.listing import Risk, list_risks
from pragsum.changes.risks.quoting import Quote, quote_risk
from pragsum.changes.risks.sections import factor_sections, risk_sections
from pragsum.changes.risks.terms import Counts, Hashes, Text, with_pairs
from pragsum.documents.model import Document

# In terms. A sentence is sought in every stretch of a few such steps.
_STEP, _STEPS = 25, 3


@dataclass(frozen=True, slots=True)
class Risks:
    text: Text
    listed: list[Risk]
    # Whether a sentence heads each, as in a Form 10-K.
    are_factors: bool
    # Risk by risk: the words that state it, if any do, the terms of its heading, and all its terms.
    quotes: list[Quote | None]
    headings: list[Hashes]
    terms: list[Hashes]
    in_risks: Counts
    everywhere: Counts

    @property
    def stated(self) -> int:
        return sum(quote is not None for quote in self.quotes)

    def kept_wording(self, terms: Hashes) -> float:
        """The share of the pairs of neighbors in another report's terms that this one has too."""
        pairs = with_pairs(terms)[len(terms) :]
        return float((self.everywhere[pairs] > 0).mean()) if len(pairs) else 1.0

    def likeness(self, terms: Hashes) -> float:
        """The most that one stretch of the report has of these terms, rare ones counting more."""
        distinct = np.unique(terms)
        if not len(distinct):
            return 1.0
        steps = len(self.text.terms) // _STEP + 1
        weights = np.log(2 + steps / (self.everywhere[distinct] + 4))
        places = np.flatnonzero(np.isin(self.text.terms, distinct))
        has = np.zeros((len(distinct), steps + _STEPS), bool)
        for step in range(_STEPS):
            has[distinct.searchsorted(self.text.terms[places]), places // _STEP + step] = True
        return float((weights @ has).max() / weights.sum())


def growth(own: Risks, other: Risks, terms: Hashes) -> NDArray[np.float64]:
    """For each term, the log of how many times more one report has it, in its risks and in all."""
    in_risks = np.log((own.in_risks[terms] + 1) / (2 * other.in_risks[terms] + 1))
    in_all = np.log((own.everywhere[terms] + 1) / (other.everywhere[terms] + 1))
    mean: NDArray[np.float64] = (in_risks + in_all) / 2
    return mean


def read_risks(document: Document) -> Risks:
    text, factors = Text(document), factor_sections(document)
    listed = list_risks(document, factors or list(risk_sections(document)), bool(factors))
    headings = [text.terms_in(*(risk.heading or (0, 0))) for risk in listed]
    terms = [text.terms_in(*risk.whole) for risk in listed]
    quotes = [quote_risk(text, risk, bool(factors)) for risk in listed]
    counts = Counts(terms), Counts([text.terms])
    return Risks(text, listed, bool(factors), quotes, headings, terms, *counts)
