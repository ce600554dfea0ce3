"""Sets each of a report's risks against the other report, and weighs whether it has it too."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from math import exp, inf
from typing import NamedTuple

import numpy as np

from pragsum.changes.risks.quoting import Quote
from pragsum.changes.risks.reading import Risks, growth
from pragsum.changes.risks.terms import Hashes, with_pairs
from pragsum.retrieval.vectors import Vectors, unit_rows

# A risk with more of its wording in the other report needs no closer look.
_MOST_KEPT_WORDING = 0.65
_FEWEST_TERMS = 8
# In terms. These stand in for the heading of a risk that has none.
_OPENING = 12
# As if so many more risks had been read, which steadies the weights of a short list's terms.
_STEADYING = 10
# A term in the heading counts as if the text had it so many more times.
_HEADING_BONUS = 2
# On each side.
_NEIGHBORS = 3
_SAME_RISK = 0.4
_FEWEST_MATCHED = 0.3
_LEAST_CHANCE = 0.75
# Companies often give a heading of its own to what an old risk factor said in a sentence. So a
# factor with no strong subject that the other report lacks must pass a higher bar.
_STRONG_SUBJECT, _LEAST_CHANCE_WITHOUT_ONE = 2, 0.95


class Evidence(NamedTuple):
    """On whether the other report lacks a risk. All but `subject` run from 0 to 1."""

    # Cosines with the nearest of the other's risks: of the whole, of the quotation and of the
    # heading, and with the nearest of those that this report has no counterpart of.
    nearest_risk: float
    nearest_to_quote: float
    nearest_heading: float
    nearest_unmatched: float
    # The most of its quotation that one passage has, anywhere in the other report.
    nearest_passage: float
    # How much more this report says of what the risk is about.
    subject: float
    # The share of its heading's terms that its text repeats, which a stray title's doesn't.
    heading_in_text: float
    # Of the parts around it, those that state a risk, and those that the other report has too.
    stated_neighbors: float
    matched_neighbors: float
    # Whether both reports give each risk a sentence for a heading, which leaves little doubt.
    is_factor: float

    @property
    def least_chance(self) -> float:
        """From this chance on, the risk is reported."""
        if self.is_factor:
            return _LEAST_CHANCE if self.subject >= _STRONG_SUBJECT else _LEAST_CHANCE_WITHOUT_ONE
        # Short entries in a list that was written anew can't be told from their counterparts.
        return _LEAST_CHANCE if self.matched_neighbors >= _FEWEST_MATCHED else inf


# A logistic regression's, from `python -m benchmarks.new_risks`.
WEIGHTS = Evidence(
    nearest_risk=-4.69,
    nearest_to_quote=-6.3,
    nearest_heading=-2.22,
    nearest_unmatched=-3.1,
    nearest_passage=-0.82,
    subject=0.6,
    heading_in_text=1.68,
    stated_neighbors=2.19,
    matched_neighbors=0.47,
    is_factor=0.65,
)
BIAS = -0.71


class Candidate(NamedTuple):
    # Its place in the report's list.
    place: int
    quote: Quote
    evidence: Evidence

    @property
    def chance(self) -> float:
        """That the other report lacks it."""
        return 1 / (1 + exp(-BIAS - float(np.dot(WEIGHTS, self.evidence))))


class Alignment:
    """Each risk is a vector of its terms, in which those that few risks have weigh more."""

    def __init__(self, own: Risks, other: Risks) -> None:
        self._own, self._other = own, other
        rows = [np.unique(terms) for terms in (*own.terms, *other.terms)]
        self._vocabulary, risks_with = np.unique(np.concatenate(rows), return_counts=True)
        self._weights = np.log((len(rows) + _STEADYING) / risks_with).astype(np.float32)

    def candidates(self) -> Iterator[Candidate]:
        """The risks that may be new: those that are stated, and not in the other's words."""
        for place, quote in enumerate(self._own.quotes):
            if quote and not (self._is_kept(self._own.terms[place]) or self._is_kept(quote.terms)):
                yield Candidate(place, quote, self._evidence(place, quote))

    def cosine(self, one: Hashes, another: Hashes) -> float:
        first, second = self._vectors([one, another])
        return float(first @ second)

    def _is_kept(self, terms: Hashes) -> bool:
        """A few words may stand together by chance."""
        return len(terms) >= _FEWEST_TERMS and self._other.kept_wording(terms) > _MOST_KEPT_WORDING

    def _evidence(self, place: int, quote: Quote) -> Evidence:
        own, other, cosines = self._own, self._other, self._cosines
        heading = _opening(own, place)
        heading_vector, quote_vector = self._vectors([heading, quote.terms])
        is_unmatched = np.delete(cosines, place, axis=0).max(axis=0, initial=0) < _SAME_RISK
        around = [
            at
            for at in range(max(0, place - _NEIGHBORS), place + _NEIGHBORS + 1)
            if at != place and at < len(own.listed)
        ]
        is_factor = own.are_factors and other.are_factors
        return Evidence(
            float(cosines[place].max()),
            float((self._other_risks @ quote_vector).max()),
            float((self._other_headings @ heading_vector).max()),
            float(cosines[place, is_unmatched].max(initial=0)),
            other.likeness(quote.terms),
            self._subject(place, quote),
            _share(np.isin(heading, own.terms[place][len(heading) :]).tolist()),
            _share([is_factor or own.quotes[at] is not None for at in around]),
            _share([cosines[at].max() >= _SAME_RISK for at in around]),
            float(is_factor),
        )

    def _subject(self, place: int, quote: Quote) -> float:
        """By the word or pair of words in its quotation that it repeats, and the other lacks."""
        own, other = self._own, self._other
        terms, counts = np.unique(with_pairs(own.terms[place]), return_counts=True)
        counts += _HEADING_BONUS * np.isin(terms, with_pairs(own.headings[place]))
        strengths = np.log2(counts) * growth(own, other, terms)
        is_telling = np.isin(terms, with_pairs(quote.terms)) & ~np.isin(terms, other.text.pieces)
        return float(np.sqrt(strengths[is_telling].max(initial=0)))

    @cached_property
    def _cosines(self) -> Vectors:
        return self._vectors(self._own.terms) @ self._other_risks.T

    @cached_property
    def _other_risks(self) -> Vectors:
        return self._vectors(self._other.terms)

    @cached_property
    def _other_headings(self) -> Vectors:
        return self._vectors([_opening(self._other, at) for at in range(len(self._other.listed))])

    def _vectors(self, rows: Sequence[Hashes]) -> Vectors:
        size = len(self._vocabulary)
        vectors = np.zeros((len(rows), size), np.float32)
        for vector, terms in zip(vectors, rows, strict=True):
            columns = self._vocabulary.searchsorted(terms).clip(max=size - 1)
            vector[:] = np.bincount(columns[self._vocabulary[columns] == terms], minlength=size)
        return unit_rows(np.sqrt(vectors) * self._weights)


def _opening(risks: Risks, place: int) -> Hashes:
    heading = risks.headings[place]
    return heading if len(heading) else risks.terms[place][:_OPENING]


def _share(flags: list[bool]) -> float:
    return float(sum(flags) / len(flags)) if flags else 0.0
