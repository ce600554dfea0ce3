"""Puts the candidate pages in order: answers that are known, exact phrases, and then the rest."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from pragsum.figures.model import STATEMENT_TITLES
from pragsum.questions.candidates import Candidates
from pragsum.questions.collection import Collection
from pragsum.questions.concepts import concept_of
from pragsum.questions.indexing import IndexedPage
from pragsum.questions.leads import Lead
from pragsum.questions.matching import Matches
from pragsum.questions.question import Question
from pragsum.questions.results import Match
from pragsum.questions.scoring import Scores, fuse, score_words
from pragsum.questions.terms import holds_phrase, phrase_of, words_of

# Where a statement is not all that the question is about, this many other pages come before it.
_BEFORE_A_SIDE_LEAD = 2


@dataclass(frozen=True)
class Ranked:
    page: IndexedPage
    match: Match
    # The share of what is asked that the page has, which compares across searches.
    share: float
    lead: Lead | None = None


@dataclass(frozen=True)
class Ranking:
    pages: list[Ranked]
    clause_weights: Scores


def rank_pages(
    question: Question, candidates: Candidates, weight_of: Callable[[str], float], by: str
) -> Ranking:
    """By their scores alone. `weight_of` gives a report's weight by its id."""
    pages, similarities = candidates.pages, candidates.similarities()
    if not pages:
        return Ranking([], np.zeros(len(question.clauses)))
    words = score_words(question, pages, candidates.sample)
    if by == "meaning":
        scores = shares = similarities - [page.part == "contents" for page in pages]
    else:
        scores, shares = fuse(question, pages, words.shares, similarities), words.shares
        scores *= [weight_of(page.report_id) for page in pages]
    has_words = words.has_every_word & (by != "meaning")
    ranked = [
        Ranked(pages[at], "words" if has_words[at] else "meaning", float(shares[at]))
        for at in np.argsort(-scores, kind="stable")
        if has_words[at] or by != "words"
    ]
    return Ranking(ranked, words.clause_weights)


def with_phrases_first(
    ranked: Sequence[Ranked], question: Question, collection: Collection, count: int
) -> list[Ranked]:
    """A contents page has every title, and answers nothing."""
    pages = [each.page for each in ranked if each.page.part != "contents"]
    exact = {page.key for page in having_phrase(pages, question, collection, count)}
    return [
        *(replace(each, match="phrase") for each in ranked if each.page.key in exact),
        *(each for each in ranked if each.page.key not in exact),
    ]


def having_phrase(
    pages: Sequence[IndexedPage], question: Question, collection: Collection, count: int
) -> list[IndexedPage]:
    """The first `count` or so. The index has only stems, so the pages' text is read to be sure."""
    phrases = [phrase_of(question.words, language) for language in question.languages]
    counts = Matches([page.terms for page in pages], phrases).counts(phrases)
    likely = [page for page, found in zip(pages, counts, strict=False) if found]
    exact: list[IndexedPage] = []
    while likely and len(exact) < count:
        batch, likely = likely[: 2 * count], likely[2 * count :]
        texts = collection.texts([page.key for page in batch])
        for page in (page for page in batch if page.key in texts):
            text = texts[page.key]
            # A phrase that lies wholly in the run-on is the next page's.
            own = words_of(text.text) + words_of(text.run_on)[: len(question.words) - 1]
            exact += [page] * holds_phrase(own, question.words)
    return exact


def with_leads(ranked: Sequence[Ranked], leads: Sequence[Lead], question: Question) -> list[Ranked]:
    """A phrase stays ahead of them, unless it is just the name of what they give."""
    by_key = {each.page.key: each for each in ranked}
    led = [replace(by_key[lead.page.key], lead=lead) for lead in leads if lead.page.key in by_key]
    keys = {each.page.key for each in led}
    others = [each for each in ranked if each.page.key not in keys]
    ahead = 0 if _is_about_leads(question) else _BEFORE_A_SIDE_LEAD
    placed = [*others[:ahead], *led, *others[ahead:]]
    if question.is_one_concept and ahead == 0:
        return placed
    return sorted(placed, key=lambda each: each.match != "phrase")


def _is_about_leads(question: Question) -> bool:
    """Whether it names a statement or asks mostly for figures, as "sales in China" doesn't."""

    def is_led(key: str | None) -> bool:
        concept = concept_of(key or "")
        return bool(concept.statement or concept.figure or concept.detail or concept.made_of)

    asked = [clause for clause in question.clauses if clause.is_asked]
    led = sum(clause.weight for clause in asked if is_led(clause.concept))
    is_most = led > sum(clause.weight for clause in asked) / 2
    return not question.asks_why and (is_most or any(c.concept in STATEMENT_TITLES for c in asked))
