"""Finds what explains a sentence: the terms that it names, or else a source that is like it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache

from pragsum.enrichment.entries import Entry, Hit
from pragsum.enrichment.glossary import shipped_terms
from pragsum.enrichment.languages import languages_of
from pragsum.enrichment.propositions import clauses_of
from pragsum.enrichment.similarity import Similarity, similarity_of
from pragsum.enrichment.terms import TermIndex, find_terms, words_of
from pragsum.languages import language_data
from pragsum.profile import Profile
from pragsum.retrieval.vectors import Vectors

# How many of the nearest propositions are tested against the thresholds.
NEIGHBORS = 8

_BATCH = 512
_FEWEST_WORDS = 4
_FEWEST_SHARED = 3
_LEAST_SHARE = 0.4


@dataclass(frozen=True)
class Knowledge:
    """The indexed terms and propositions of a folder or of a home."""

    terms: TermIndex
    # For each vector, the nearest propositions that are more similar than a limit.
    nearest: Callable[[Vectors, float], list[list[Hit]]]


@dataclass(frozen=True, slots=True)
class Retrieved:
    sentence: str
    language: str | None
    # Each entry with its name as the sentence writes it: "" for one found by similarity.
    found: tuple[tuple[str, Entry], ...]


def retrieve(
    sentences: Sequence[str], knowledge: Sequence[Knowledge], profile: Profile
) -> list[Retrieved]:
    """The first knowledge that has a term wins, and the shipped glossary comes last."""
    own, most = [each.terms for each in knowledge], profile.settings.enrichment.max_terms
    languages = languages_of(sentences)
    found = [
        find_terms(sentence, language, [*own, shipped_terms(language)])[:most]
        for sentence, language in zip(sentences, languages, strict=True)
    ]
    unexplained = [
        row
        for row, sentence in enumerate(sentences)
        if knowledge and not found[row] and len(sentence.split()) >= _FEWEST_WORDS
    ]
    for first in range(0, len(unexplained), _BATCH):
        rows = unexplained[first : first + _BATCH]
        batch = [(sentences[row], languages[row]) for row in rows]
        for row, entry in zip(rows, _by_similarity(batch, knowledge, profile), strict=True):
            found[row] = [("", entry)] if entry else []
    return list(map(Retrieved, sentences, languages, map(tuple, found)))


def source_text(entry: Entry) -> str:
    is_named = entry.term.casefold() in entry.text.casefold()
    return entry.text if is_named else f"{entry.term}: {entry.text}"


def _by_similarity(
    sentences: Sequence[tuple[str, str | None]], knowledge: Sequence[Knowledge], profile: Profile
) -> list[Entry | None]:
    """The paper's equations 3 to 6."""
    similarity, settings = similarity_of(profile), profile.settings.enrichment
    beta, gamma, epsilon, related = map(
        similarity.limit, (settings.beta, settings.gamma, settings.epsilon, 1.2 * settings.epsilon)
    )
    near = _near_propositions(sentences, knowledge, similarity, beta)
    chosen: list[Entry | None] = [None] * len(sentences)
    if not near:
        return chosen
    compared = (
        (sentences[row][0], hit.proposition, source_text(hit.entry)) for hit, row, _ in near
    )
    texts = list(dict.fromkeys(text for three in compared for text in three))
    vectors = dict(zip(texts, similarity.embed(texts), strict=True))
    for hit, row, query in sorted(near, key=lambda each: -each[0].similarity):
        sentence, source = vectors[sentences[row][0]], vectors[source_text(hit.entry)]
        if (
            chosen[row] is None
            and source @ query < gamma
            and sentence @ vectors[hit.proposition] > epsilon
            and sentence @ source > related
        ):
            chosen[row] = hit.entry
    return chosen


def _near_propositions(
    sentences: Sequence[tuple[str, str | None]],
    knowledge: Sequence[Knowledge],
    similarity: Similarity,
    least_similarity: float,
) -> list[tuple[Hit, int, Vectors]]:
    """Each with its sentence's index, and the vector of the clause that it is near."""
    clauses = [(row, text) for row, each in enumerate(sentences) for text in clauses_of(*each)]
    queries = similarity.embed([text for _, text in clauses])
    return [
        (hit, row, query)
        for each in knowledge
        for (row, _), query, hits in zip(
            clauses, queries, each.nearest(queries, least_similarity), strict=True
        )
        for hit in hits
        if not similarity.is_static or _shares_words(*sentences[row], hit.proposition)
    ]


def _shares_words(sentence: str, language: str | None, proposition: str) -> bool:
    """A second test for static embedders, which rate texts alike for their tone alone."""
    first, second = _content_words(sentence, language), _content_words(proposition, language)
    return len(first & second) >= max(_FEWEST_SHARED, _LEAST_SHARE * min(len(first), len(second)))


@lru_cache(maxsize=4096)
def _content_words(text: str, language: str | None) -> frozenset[str]:
    """The first five letters of each content word, which serve as a stem in any language."""
    words = set(words_of(text)) - _stop_words(language)
    return frozenset(word[:5] for word in words if word.isalpha() and len(word) > 2)


@cache
def _stop_words(language: str | None) -> frozenset[str]:
    return frozenset(words_of(language_data(language or "en", "prose")["stop_words"]))
