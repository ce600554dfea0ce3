"""How well each page answers a question: BM25 over its clauses, titles, the outline and meaning."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from pragsum.outline import Part
from pragsum.questions.indexing import IndexedPage
from pragsum.questions.matching import Matches
from pragsum.questions.question import Question

Scores = NDArray[np.float64]

# BM25's usual constants.
_SATURATION, _LENGTH_NORMALIZATION = 1.2, 0.6
# A clause in a page's title counts as this many mentions, and then as this much more.
_TITLE_MENTIONS, _TITLE_BONUS = 1, 0.5
# The page that is best by its words has 1, if it has at least this share of all that is asked.
_LEAST_BEST_SHARE = 0.3
_MEANING = 0.45
_LIKELY_PART = 1.3
_PART_FACTORS: dict[Part, float] = {"contents": 0.2, "appended": 0.7, "legal": 0.8}


@dataclass(frozen=True)
class WordScores:
    # The share of the most that a page could score.
    shares: Scores
    has_every_word: NDArray[np.bool_]
    # Each clause's weight, by its rarity too.
    clause_weights: Scores


def score_words(
    question: Question, pages: Sequence[IndexedPage], sample: Sequence[IndexedPage] | None = None
) -> WordScores:
    """Rarity is judged on `sample`, or on the pages themselves if they are all that there are."""
    counts, lengths = _counts(question, [page.terms for page in pages])
    in_titles = _counts(question, [page.title_terms for page in pages])[0] > 0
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
    is_asked = [clause.is_asked and clause.weight == 1 for clause in question.clauses]
    shares = weights @ strengths / (weights.sum() or 1)
    return WordScores(shares, (counts[is_asked] > 0).all(axis=0) & (shares > 0), weights)


def fuse(
    question: Question, pages: Sequence[IndexedPage], shares: Scores, similarities: Scores
) -> Scores:
    """Words and meaning, each scaled by the best page's, and then weighed by the page's part."""
    by_words = shares / max(shares.max(), _LEAST_BEST_SHARE)
    usual = np.median(similarities)
    by_meaning = (similarities - usual) / ((similarities.max() - usual) or 1)
    likely = question.parts
    factors = [
        _LIKELY_PART if page.part in likely else _PART_FACTORS.get(page.part, 1) for page in pages
    ]
    scores: Scores = (by_words + _MEANING * (1 + by_meaning.clip(-2) / 2)) * factors
    return scores


def _counts(question: Question, texts: Sequence[bytes]) -> tuple[Scores, Scores]:
    """A row for each clause, and each text's length."""
    matches = Matches(texts, [phrase for clause in question.clauses for phrase in clause.phrases])
    counts = np.array([matches.counts(clause.phrases) for clause in question.clauses], float)
    return counts, matches.lengths.astype(float)
