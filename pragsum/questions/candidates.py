"""The pages to score: all of a few reports', or a bounded number of a large home's."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from pragsum.questions.chunks import Chunk, chunks_by_page
from pragsum.questions.collection import Collection, Lookup
from pragsum.questions.indexing import IndexedPage, keys_of, phrase_keys
from pragsum.questions.matching import Matches
from pragsum.questions.question import Question
from pragsum.questions.scoring import Scores
from pragsum.questions.terms import Phrase, phrase_of
from pragsum.questions.vocabulary import vocabulary_of
from pragsum.retrieval.vectors import Vectors

# With a filter, many pages are read for each one that passes.
_PER_LOOKUP, _PER_FILTERED_LOOKUP = 40, 20
_MOST_CONCEPTS, _MOST_NAMES = 3, 3
_MOST_RARE_WORDS = 3


@dataclass(frozen=True)
class Candidates:
    pages: Sequence[IndexedPage]
    chunks: Sequence[Chunk]
    # By which to judge a word's rarity. None where the pages are all that there are.
    sample: Sequence[IndexedPage] | None = None

    def similarities(self) -> Scores:
        """Each page's nearest chunk's. A page with none of the chunks is as far as the farthest."""
        floor = min((chunk.similarity for chunk in self.chunks), default=0)
        on_pages = chunks_by_page(self.pages, self.chunks)
        return np.array([max((c.similarity for c in own), default=floor) for own in on_pages])


def from_few_reports(collection: Collection, query: Vectors, among: Sequence[str]) -> Candidates:
    return Candidates(collection.all_pages(among), collection.all_chunks(query, among))


def from_many_reports(
    collection: Collection,
    question: Question,
    query: Vectors,
    among: Sequence[str] | None,
    count: int,
    by: str,
) -> Candidates:
    sample = collection.sample()
    chunks = collection.nearest_chunks(query, count, among, is_thorough=by == "meaning")
    pages = [*collection.pages_with(chunks)]
    if by != "meaning":
        limit = _PER_LOOKUP if among is None else _PER_FILTERED_LOOKUP
        lookups = [
            *phrase_lookups(question.words, question.languages, max(limit, count)),
            *(each for each in _word_lookups(question, sample, limit, count) if each.keys),
            *(each for each in _concept_lookups(question, limit // 2) if each.keys),
        ]
        pages += collection.look_up(list(dict.fromkeys(lookups)), among)
    return Candidates(sorted({page.key: page for page in pages}.values()), chunks, sample)


def phrase_lookups(words: Sequence[str], languages: Sequence[str], limit: int) -> list[Lookup]:
    phrases = {language: phrase_of(words, language) for language in languages}
    return [Lookup(phrase_keys(each, language), limit, each) for language, each in phrases.items()]


def _word_lookups(
    question: Question, sample: Sequence[IndexedPage], limit: int, count: int
) -> Iterator[Lookup]:
    """Pages with all of the words, and with the rarest. Those that are about them are fewer."""
    for language in question.languages:
        terms = keys_of(phrase_of(question.subject, language), language)
        rarest = _by_rarity(terms, sample)[:_MOST_RARE_WORDS]
        yield Lookup(keys_of(terms, language, prominent=True), max(limit, count))
        yield Lookup(terms, max(limit, count))
        yield Lookup(keys_of(rarest[:2], language), limit)
        for term in rarest:
            yield Lookup(keys_of([term], language, prominent=True), limit // 2)
        yield Lookup(keys_of(rarest[:1], language), limit // 2)


def _concept_lookups(question: Question, limit: int) -> Iterator[Lookup]:
    for concept in question.all_concepts[:_MOST_CONCEPTS]:
        for language in question.languages:
            for name in vocabulary_of(language).phrases(concept)[:_MOST_NAMES]:
                yield Lookup(keys_of(name, language, prominent=True), limit, name)
            for name in vocabulary_of(language).phrases(concept)[:1]:
                yield Lookup(keys_of(name, language), limit, name)


def _by_rarity(terms: Phrase, sample: Sequence[IndexedPage]) -> list[int]:
    matches = Matches([page.terms for page in sample], [(term,) for term in terms])
    return sorted(terms, key=lambda term: np.count_nonzero(matches.counts([(term,)])))
