"""Reads a question into clauses: the things that an answer should have, each with its wordings."""

import re
from bisect import bisect_right
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from pragsum.languages import known_languages
from pragsum.outline import Part
from pragsum.questions.concepts import REASONS, concept_of, with_components
from pragsum.questions.terms import Phrase, located_words, phrase_of, stop_words
from pragsum.questions.vocabulary import Vocabulary, vocabulary_of

Span = tuple[int, int]

# Weights, where a word or a concept that the question names has 1.
_OWN_WORDING = 0.4
_NEIGHBORS = 0.4
_COMPONENT = 0.4
_ANSWER_WORD = 0.25
# Beside a sentence that ends in a question mark, the others give background and instructions.
_BACKGROUND = 0.2
_SENTENCE_END = re.compile(r"[?;](?=\s|$)|[.!](?=\s+[^\Wa-z]|\s*$)|\n")


@dataclass(frozen=True)
class Clause:
    # Any one of them will do. Each is in the terms of one language.
    phrases: frozenset[Phrase]
    weight: float
    # Whether it is one of the question's own words or concepts, and not one that was added.
    is_asked: bool
    concept: str | None = None


@dataclass(frozen=True)
class Question:
    # All of the query's words, as the phrase to find.
    words: Sequence[str]
    # Those that say what is asked: not the company, the year or the framing.
    subject: Sequence[str]
    concepts: Sequence[str]
    clauses: Sequence[Clause]
    # Those of the reports that are searched.
    languages: Sequence[str]
    # Whether the subject is one concept's name and no more, as "net debt" is.
    is_one_concept: bool

    @property
    def asks_why(self) -> bool:
        return any(each.concept == REASONS and each.weight == 1 for each in self.clauses)

    @property
    def all_concepts(self) -> list[str]:
        return list(dict.fromkeys(key for each in self.concepts for key in with_components(each)))

    @property
    def parts(self) -> set[Part]:
        """Where an answer is likely to stand."""
        named = [concept_of(key) for key in self.all_concepts]
        statements: set[Part] = {each.statement for each in named if each.statement}
        return statements.union(*(each.parts for each in named))


def read_question(text: str, languages: Sequence[str], ignored: Collection[Span] = ()) -> Question:
    """`ignored` are the places in the text that named a company or a year."""
    located = located_words(text)
    kept = [each for each in located if not any(a <= each[1] < b for a, b in ignored)] or located
    words = [word for word, _, _ in kept]
    weights = _sentence_weights(text, [start for _, start, _ in kept])
    vocabulary = _vocabulary_for(words)
    named = _concepts_in(words, vocabulary)
    in_names = {place for _, places in named for place in places}
    meant = [place for place, word in enumerate(words) if not vocabulary.is_empty_word(word)]
    if not meant and not named:
        meant = list(range(len(words)))

    clauses = [
        *_concept_clauses(named, weights, languages),
        *(
            _wording_clause(words[place : place + 1], weights[place], languages, is_asked=True)
            for place in meant
            if place not in in_names
        ),
        *(
            _wording_clause(words[at.start : at.stop], _OWN_WORDING * weights[at.start], languages)
            for _, at in named
        ),
        *(
            _wording_clause(words[first : second + 1], _NEIGHBORS * weights[first], languages)
            for first, second in pairwise(meant)
            if second - first <= 2
        ),
    ]
    subject = sorted({*meant, *in_names})
    return Question(
        [word for word, _, _ in located],
        [words[place] for place in subject if weights[place] == 1] or words,
        list(dict.fromkeys(concept for concept, _ in named)),
        _strongest(clauses),
        languages,
        len(named) == 1 and in_names >= set(meant),
    )


def _sentence_weights(text: str, starts: Sequence[int]) -> list[float]:
    ends = list(_SENTENCE_END.finditer(text))
    offsets, asks = [end.end() for end in ends], [*(end[0] == "?" for end in ends), False]
    in_question = [asks[bisect_right(offsets, start)] for start in starts]
    return [1.0 if is_in or not any(in_question) else _BACKGROUND for is_in in in_question]


def _vocabulary_for(words: Sequence[str]) -> Vocabulary:
    """That of the language which knows most of the words; they are too few for a detector."""

    def known(vocabulary: Vocabulary) -> tuple[int, bool]:
        places = {place for _, places in vocabulary.concepts_in(words) for place in places}
        places |= {place for place, word in enumerate(words) if word in vocabulary.words}
        return len(places), vocabulary.language == "en"

    return max(map(vocabulary_of, known_languages()), key=known)


def _concepts_in(words: Sequence[str], vocabulary: Vocabulary) -> list[tuple[str, range]]:
    """Analysts use English terms in every language."""
    named = list(vocabulary.concepts_in(words))
    taken = {place for _, places in named for place in places}
    taken |= {at for at, word in enumerate(words) if word in stop_words(vocabulary.language)}
    in_english = vocabulary_of("en").concepts_in(words)
    return named + [(concept, at) for concept, at in in_english if taken.isdisjoint(at)]


def _concept_clauses(
    named: Sequence[tuple[str, range]], weights: Sequence[float], languages: Sequence[str]
) -> Iterator[Clause]:
    for concept, places in named:
        weight = weights[places.start]
        yield Clause(names_of(concept, languages), weight, True, concept)
        for component in concept_of(concept).made_of:
            yield Clause(names_of(component, languages), _COMPONENT * weight, False, component)
        for vocabulary in map(vocabulary_of, languages):
            for text in vocabulary.answer_words.get(concept, ()):
                yield Clause(frozenset([vocabulary.phrase(text)]), _ANSWER_WORD * weight, False)


def names_of(concept: str, languages: Sequence[str]) -> frozenset[Phrase]:
    return frozenset(
        phrase for language in languages for phrase in vocabulary_of(language).phrases(concept)
    )


def _wording_clause(
    words: Sequence[str], weight: float, languages: Sequence[str], *, is_asked: bool = False
) -> Clause:
    return Clause(frozenset(phrase_of(words, each) for each in languages), weight, is_asked)


def _strongest(clauses: Sequence[Clause]) -> list[Clause]:
    """What is said twice counts once."""
    strongest: dict[tuple[frozenset[Phrase], str | None], Clause] = {}
    for clause in sorted(clauses, key=lambda clause: (not clause.is_asked, -clause.weight)):
        strongest.setdefault((clause.phrases, clause.concept), clause)
    return list(strongest.values())
