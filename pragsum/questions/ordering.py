"""Puts the candidate pages in order: answers that are known, exact phrases, and then the rest."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import zip_longest
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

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

Item = TypeVar("Item")

# Where a statement is not all that the question is about, this many other pages come before it.
_BEFORE_A_SIDE_LEAD = 2


@dataclass(frozen=True)
class Ranked:
    page: IndexedPage
    match: Match
    # The share of what is asked that the page has, which compares across searches.
    share: float
    # Whether it has each of the question's clauses.
    has_clause: NDArray[np.bool_]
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
    has_words, has_clause = words.has_every_word & (by != "meaning"), words.has_clause.T
    ranked = [
        Ranked(pages[at], "words" if has_words[at] else "meaning", shares[at], has_clause[at])
        for at in np.argsort(-scores, kind="stable")
        if has_words[at] or by != "words"
    ]
    return Ranking(ranked, words.clause_weights)


def naming_any(ranked: Sequence[Ranked], names: Sequence[str], question: Question) -> list[Ranked]:
    phrases = [phrase_of(words_of(name), code) for name in names for code in question.languages]
    counts = Matches([each.page.terms for each in ranked], phrases).counts(phrases)
    return [each for each, count in zip(ranked, counts, strict=False) if count]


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


def with_leads(
    ranked: Sequence[Ranked], leads: Sequence[Sequence[Lead]], question: Question
) -> list[Ranked]:
    """Each report's leads, in turns. A phrase stays ahead, unless it just names what they give."""
    by_key = {lead.page.key: lead for own in leads for lead in own}
    by_report: dict[str, list[Ranked]] = {own[0].page.report_id: [] for own in leads if own}
    for each in (each for each in ranked if each.page.key in by_key):
        by_report[each.page.report_id].append(replace(each, lead=by_key[each.page.key]))
    led = in_turns(list(by_report.values()))
    others = [each for each in ranked if each.page.key not in by_key]
    ahead = 0 if _is_about_leads(question, led, others) else _BEFORE_A_SIDE_LEAD
    placed = [*others[:ahead], *led, *others[ahead:]]
    if question.is_one_concept and ahead == 0:
        return placed
    return sorted(placed, key=lambda each: each.match != "phrase")


def in_turns(lists: Sequence[Sequence[Item]]) -> list[Item]:
    return [item for turn in zip_longest(*lists) for item in turn if item is not None]


def _is_about_leads(question: Question, led: Sequence[Ranked], others: Sequence[Ranked]) -> bool:
    """Whether it names a statement, or asks more for figures than for what only other pages have.

    "Sales in China" doesn't. A ratio and a topic each weigh as much as two words.
    """
    if question.asks_why or not led:
        return False
    if not STATEMENT_TITLES.keys().isdisjoint(question.concepts):
        return True
    on_leads = np.any([each.has_clause for each in led], axis=0)
    elsewhere = np.any([each.has_clause for each in (*led, *others)], axis=0) & ~on_leads
    for_leads = against = 0
    for clause, is_elsewhere in zip(question.clauses, elsewhere, strict=True):
        concept = concept_of(clause.concept or "")
        if clause.is_main and concept.has_value:
            for_leads += 2 if concept.made_of else 1
        elif clause.is_main:
            against += int(is_elsewhere) if concept.is_broad else 2
    return for_leads > against or not against
