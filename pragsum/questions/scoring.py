"""How well each page answers a question: BM25 over its clauses, titles, the outline and meaning."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from pragsum.outline import Part
from pragsum.questions.indexing import IndexedPage
from pragsum.questions.matching import Matches, number_shares
from pragsum.questions.question import Question

Scores = NDArray[np.float64]

# BM25's usual constants.
_SATURATION, _LENGTH_NORMALIZATION = 1.2, 0.6
# A clause in a page's title counts as this many mentions, and then as this much more.
_TITLE_MENTIONS, _TITLE_BONUS = 1, 0.5
# The page that is best by its words has 1, if it has at least this share of all that is asked.
_LEAST_BEST_SHARE = 0.3
_MEANING = 0.45
# Where an amount is asked for, a page gains up to this, which it has at this share of numbers.
_NUMBERS, _FULL_OF_NUMBERS = 0.5, 0.15
_LIKELY_PART = 1.3
_PART_FACTORS: dict[Part, float] = {"contents": 0.2, "appended": 0.7, "legal": 0.8}


@dataclass(frozen=True)
class WordScores:
    # The share of the most that a page could score.
    shares: Scores
    has_every_word: NDArray[np.bool_]
    # Each clause's weight, by its rarity too.
    clause_weights: Scores
    # A row for each clause, with whether each page has it.
    has_clause: NDArray[np.bool_]


def score_words(
    question: Question, pages: Sequence[IndexedPage], sample: Sequence[IndexedPage] | None = None
) -> WordScores:
    """Rarity is judged on `sample`, or on the pages themselves if they are all that there are."""
    counts, lengths = _counts(question, [page.terms for page in pages])
    in_titles = _counts(question, [page.title_terms for page in pages])[0] > 0
    for row, clause in enumerate(question.clauses):
        if clause.not_in:
            is_counted = [page.report_id not in clause.not_in for page in pages]
            counts[row] *= is_counted
            in_titles[row] &= is_counted
    usual_counts, usual_lengths = (
        _counts(question, [page.terms for page in sample]) if sample else (counts, lengths)
    )
    holding = (usual_counts > 0).sum(axis=1)
    rarity = np.log1p((len(usual_lengths) - holding + 0.5) / (holding + 0.5))
    weights = rarity * [clause.weight for clause in question.clauses]
    # What no page has can't tell pages apart.
    weights *= counts.any(axis=1)

    relative_lengths = lengths / max(usual_lengths.mean(), 1)
    damping = _SATURATION * (1 - _LENGTH_NORMALIZATION * (1 - relative_lengths))
    mentions = counts + _TITLE_MENTIONS * in_titles
    strengths = mentions / (mentions + damping) + _TITLE_BONUS * in_titles
    is_asked = [clause.is_main for clause in question.clauses]
    shares = weights @ strengths / (weights.sum() or 1)
    has_clause = counts > 0
    return WordScores(shares, has_clause[is_asked].all(axis=0) & (shares > 0), weights, has_clause)


def fuse(
    question: Question, pages: Sequence[IndexedPage], shares: Scores, similarities: Scores
) -> Scores:
    """Words and meaning, each scaled by the best page's, and numbers. The page's part weighs it."""
    by_words = shares / max(shares.max(), _LEAST_BEST_SHARE)
    usual = np.median(similarities)
    by_meaning = (similarities - usual) / ((similarities.max() - usual) or 1)
    likely = question.parts
    factors = [
        _LIKELY_PART if page.part in likely else _PART_FACTORS.get(page.part, 1) for page in pages
    ]
    scores: Scores = by_words + _MEANING * (1 + by_meaning.clip(-2) / 2)
    if question.asks_for_amount:
        numbers = number_shares([page.terms for page in pages], question.languages)
        # Times its words, so that no table wins by its numbers alone.
        scores += _NUMBERS * (numbers / _FULL_OF_NUMBERS).clip(max=1) * (2 * by_words).clip(max=1)
    scores *= factors
    return scores


def _counts(question: Question, texts: Sequence[bytes]) -> tuple[Scores, Scores]:
    """A row for each clause, and each text's length."""
    matches = Matches(texts, [phrase for clause in question.clauses for phrase in clause.phrases])
    counts = np.array([matches.counts(clause.phrases) for clause in question.clauses], float)
    return counts, matches.lengths.astype(float)
