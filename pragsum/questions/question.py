"""Reads a question into clauses: the things that an answer should have, each with its wordings."""

import re
from bisect import bisect_right
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from pragsum.languages import known_languages
from pragsum.outline import Part
from pragsum.questions.concepts import REASONS, concept_of, with_components
from pragsum.questions.terms import Phrase, located_words, phrase_of, stop_words, words_of
from pragsum.questions.vocabulary import Vocabulary, vocabulary_of

Span = tuple[int, int]

# Weights, where a word or a concept that the question names has 1.
_OWN_WORDING = 0.4
_NEIGHBORS = 0.4
_COMPONENT = 0.3
_ANSWER_WORD = 0.25
_GENERAL_WORD = 0.3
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
    # The ids of reports in which it doesn't count, as a company's name doesn't in its own.
    not_in: frozenset[str] = frozenset()

    @property
    def is_main(self) -> bool:
        """Whether it is asked, and not in a sentence of background."""
        return self.is_asked and self.weight == 1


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
    # Whether it has words such as "how much" or "largest".
    has_amount_cue: bool

    @property
    def asks_why(self) -> bool:
        return any(each.concept == REASONS and each.weight == 1 for each in self.clauses)

    @property
    def asks_for_amount(self) -> bool:
        is_figure = any(concept_of(key).statement for key in self.all_concepts)
        return (self.has_amount_cue or is_figure) and not self.asks_why

    @property
    def all_concepts(self) -> list[str]:
        return list(dict.fromkeys(key for each in self.concepts for key in with_components(each)))

    @property
    def parts(self) -> set[Part]:
        """Where an answer is likely to stand."""
        named = [concept_of(key) for key in self.all_concepts]
        statements: set[Part] = {each.statement for each in named if each.statement}
        return statements.union(*(each.parts for each in named))

    def with_name(self, name: str, not_in: frozenset[str]) -> "Question":
        phrases = frozenset(phrase_of(words_of(name), language) for language in self.languages)
        return replace(self, clauses=[*self.clauses, Clause(phrases, 1, False, None, not_in)])


def read_question(text: str, languages: Sequence[str], ignored: Collection[Span] = ()) -> Question:
    """`ignored` are the places in the text that named a company or a year."""
    located = located_words(text)
    kept = [each for each in located if not any(a <= each[1] < b for a, b in ignored)] or located
    words = [word for word, _, _ in kept]
    weights = _sentence_weights(text, [start for _, start, _ in kept])
    vocabulary = vocabulary_for(words)
    named = concepts_in(words, vocabulary)
    in_names = {place for _, places in named for place in places}
    meant = [place for place, word in enumerate(words) if not vocabulary.is_empty_word(word)]
    if not meant and not named:
        meant = list(range(len(words)))
    own = [place for place in meant if place not in in_names]
    general = {place for place in own if vocabulary.is_general_word(words[place])}
    if not named and len(general) == len(own):
        general = set()

    def wording(places: range, weight: float, *, is_asked: bool = False) -> Clause:
        phrases = (phrase_of(words[places.start : places.stop], each) for each in languages)
        return Clause(frozenset(phrases), weight * weights[places.start], is_asked)

    clauses = [
        *_concept_clauses(named, weights, languages),
        *(wording(range(at, at + 1), 1, is_asked=True) for at in own if at not in general),
        *(wording(range(at, at + 1), _GENERAL_WORD) for at in sorted(general)),
        *(wording(places, _OWN_WORDING) for _, places in named),
        *(wording(places, _NEIGHBORS) for places in _neighbors(words, meant, vocabulary)),
    ]
    subject = sorted({*meant, *in_names})
    return Question(
        [word for word, _, _ in located],
        [words[place] for place in subject if weights[place] == 1] or words,
        list(dict.fromkeys(concept for concept, _ in named)),
        _strongest(clauses),
        languages,
        len(named) == 1 and in_names >= set(meant),
        vocabulary.asks_for_amount(words),
    )


def _neighbors(words: Sequence[str], meant: Sequence[int], vocabulary: Vocabulary) -> list[range]:
    """Pairs of words that may be one term. A framing word may be half of one, as in "net zero"."""
    stops = stop_words(vocabulary.language)
    beside = [(at + step, at + step + 1) for at in meant for step in (-1, 0)]
    pairs = {(a, b) for a, b in beside if a >= 0 and b < len(words)}
    pairs = {(a, b) for a, b in pairs if stops.isdisjoint(words[a : b + 1])}
    pairs |= {(a, b) for a, b in pairwise(meant) if b - a <= 2}
    return [range(first, last + 1) for first, last in sorted(pairs)]


def _sentence_weights(text: str, starts: Sequence[int]) -> list[float]:
    ends = list(_SENTENCE_END.finditer(text))
    offsets, asks = [end.end() for end in ends], [*(end[0] == "?" for end in ends), False]
    in_question = [asks[bisect_right(offsets, start)] for start in starts]
    return [1.0 if is_in or not any(in_question) else _BACKGROUND for is_in in in_question]


def vocabulary_for(words: Sequence[str]) -> Vocabulary:
    """That of the language which knows most of the words; they are too few for a detector."""

    def known(vocabulary: Vocabulary) -> tuple[int, bool]:
        places = {place for _, places in vocabulary.concepts_in(words) for place in places}
        places |= {place for place, word in enumerate(words) if word in vocabulary.words}
        return len(places), vocabulary.language == "en"

    return max(map(vocabulary_of, known_languages()), key=known)


def concepts_in(words: Sequence[str], vocabulary: Vocabulary) -> list[tuple[str, range]]:
    """Analysts use English terms in every language."""
    named = list(vocabulary.concepts_in(words))
    taken = {place for _, places in named for place in places}
    taken |= {at for at, word in enumerate(words) if word in stop_words(vocabulary.language)}
    in_english = vocabulary_of("en").concepts_in(words)
    named += [(concept, at) for concept, at in in_english if taken.isdisjoint(at)]
    statements = {concept_of(key).statement for key, _ in named} - {None}
    return [
        (key, at) for key, at in named if at[1:] or concept_of(key).gives_way_to not in statements
    ]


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


def _strongest(clauses: Sequence[Clause]) -> list[Clause]:
    """What is said twice counts once."""
    strongest: dict[tuple[frozenset[Phrase], str | None], Clause] = {}
    for clause in sorted(clauses, key=lambda clause: (not clause.is_asked, -clause.weight)):
        strongest.setdefault((clause.phrases, clause.concept), clause)
    return list(strongest.values())
