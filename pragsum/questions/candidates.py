"""The pages to score: all of a few reports', or a bounded number of a large home's."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np

from pragsum.questions.chunks import Chunk, chunks_by_page
from pragsum.questions.collection import Collection, Lookup
from pragsum.questions.indexing import IndexedPage, keys_of
from pragsum.questions.matching import Matches
from pragsum.questions.question import Question
from pragsum.questions.scoring import Scores
from pragsum.questions.terms import Phrase, phrase_of
from pragsum.questions.vocabulary import vocabulary_of
from pragsum.retrieval.vectors import Vectors

# What is on this share of the sample is found sooner by reading pages than through the index.
_COMMON_SHARE = 0.05
_LEAST_PER_LOOKUP = 40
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
    chunks = collection.nearest_chunks(query, count, among)
    pages = [*collection.pages_with(chunks)]
    if by != "meaning":
        lookups = [
            *phrase_lookups(question.words, question.languages, max(_LEAST_PER_LOOKUP, count)),
            *_word_lookups(question, sample, max(_LEAST_PER_LOOKUP, count)),
            *_concept_lookups(question),
        ]
        useful = [each for each in dict.fromkeys(lookups) if each.keys or each.phrase]
        pages += collection.look_up(_with_commonness(useful, sample), among)
    return Candidates(sorted({page.key: page for page in pages}.values()), chunks, sample)


def phrase_lookups(words: Sequence[str], languages: Sequence[str], limit: int) -> list[Lookup]:
    phrases = {language: phrase_of(words, language) for language in languages}
    return [Lookup(keys_of(each, language), limit, each) for language, each in phrases.items()]


def _word_lookups(
    question: Question, sample: Sequence[IndexedPage], limit: int
) -> Iterator[Lookup]:
    """Pages with all of the words, and with the rarest. Those that are about them are fewer."""
    for language in question.languages:
        terms = keys_of(phrase_of(question.subject, language), language)
        rarest = _by_rarity(terms, sample)[:_MOST_RARE_WORDS]
        yield Lookup(keys_of(terms, language, prominent=True), limit)
        yield Lookup(terms, limit)
        yield Lookup(keys_of(rarest[:2], language), _LEAST_PER_LOOKUP)
        for term in rarest:
            yield Lookup(keys_of([term], language, prominent=True), _LEAST_PER_LOOKUP // 2)
        yield Lookup(keys_of(rarest[:1], language), _LEAST_PER_LOOKUP // 2)


def _concept_lookups(question: Question) -> Iterator[Lookup]:
    for concept in question.all_concepts[:_MOST_CONCEPTS]:
        for language in question.languages:
            for name in vocabulary_of(language).phrases(concept)[:_MOST_NAMES]:
                yield Lookup(keys_of(name, language, prominent=True), _LEAST_PER_LOOKUP // 2, name)
            for name in vocabulary_of(language).phrases(concept)[:1]:
                yield Lookup(keys_of(name, language), _LEAST_PER_LOOKUP // 2, name)


def _with_commonness(lookups: Sequence[Lookup], sample: Sequence[IndexedPage]) -> list[Lookup]:
    wanted = [[each.phrase] if each.phrase else [(key,) for key in each.keys] for each in lookups]
    matches = Matches([page.terms for page in sample], chain.from_iterable(wanted))
    marked = []
    for lookup, phrases in zip(lookups, wanted, strict=True):
        holding = np.count_nonzero(np.all([matches.counts([each]) for each in phrases], axis=0))
        is_prominent = min(lookup.keys, default=0) < 0
        is_common = not is_prominent and holding > _COMMON_SHARE * len(sample)
        marked.append(lookup._replace(is_common=bool(is_common)))
    return marked


def _by_rarity(terms: Phrase, sample: Sequence[IndexedPage]) -> list[int]:
    matches = Matches([page.terms for page in sample], [(term,) for term in terms])
    return sorted(terms, key=lambda term: np.count_nonzero(matches.counts([(term,)])))
