"""Each language's words for the concepts, with the synonyms and abbreviations of its glossary."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache

from pragsum.languages import language_data, language_file
from pragsum.questions.terms import Phrase, holds_phrase, phrase_of, stop_words, words_of


@dataclass(frozen=True)
class Vocabulary:
    language: str
    # By concept, the most usual first.
    names: dict[str, list[str]]
    answer_words: dict[str, list[str]]
    concept_by_name: dict[Phrase, str]
    longest_name: int
    framing_terms: frozenset[int]
    general_terms: frozenset[int]
    # All that these files and the glossary use: a fair sample of the language of business.
    words: frozenset[str]

    def phrase(self, text: str) -> Phrase:
        return phrase_of(words_of(text), self.language)

    def phrases(self, concept: str) -> list[Phrase]:
        return [self.phrase(name) for name in self.names.get(concept, ())]

    def is_empty_word(self, word: str) -> bool:
        """Whether it is a stop word, or only frames a question."""
        return word in stop_words(self.language) or self.phrase(word)[0] in self.framing_terms

    def is_general_word(self, word: str) -> bool:
        return self.phrase(word)[0] in self.general_terms

    def asks_for_amount(self, words: Sequence[str]) -> bool:
        cues = language_data(self.language, "questions")["amount_cues"].split(", ")
        return any(holds_phrase(words, words_of(cue)) for cue in cues)

    def listed_words(self, key: str) -> list[str]:
        return words_of(language_data(self.language, "questions").get(key, ""))

    def concepts_in(self, words: Sequence[str]) -> Iterator[tuple[str, range]]:
        """From left to right, the longest name that starts at each word."""
        terms, start = phrase_of(words, self.language), 0
        while start < len(terms):
            ends = range(min(len(terms), start + self.longest_name), start, -1)
            end = next((end for end in ends if terms[start:end] in self.concept_by_name), None)
            if end:
                yield self.concept_by_name[terms[start:end]], range(start, end)
            start = end or start + 1


@cache
def vocabulary_of(language: str) -> Vocabulary:
    data = language_data(language, "questions")
    names = {concept: listed.split(", ") for concept, listed in data["names"].items()}
    by_name = {
        phrase_of(words_of(name), language): concept
        for table in ("asked_as", "names")
        for concept, listed in data[table].items()
        for name in listed.split(", ")
    }
    glossary = language_data(language, "glossary") if language_file(language, "glossary") else {}
    groups = [[term, *entry["also"]] for term, entry in glossary.items() if "also" in entry]
    groups += [line.split(", ") for line in data.get("synonyms", "").splitlines()]
    for synonyms in groups:
        phrases = {phrase_of(words_of(name), language): name for name in synonyms}
        concept = by_name.get(next(iter(phrases)), synonyms[0])
        for phrase, name in phrases.items():
            if phrase not in by_name:
                by_name[phrase] = concept
                names.setdefault(concept, []).append(name)
    texts = [data["framing"], data["general"], data.get("synonyms", "")]
    texts += [text for key in ("names", "asked_as", "answer_words") for text in data[key].values()]
    texts += [f"{term} {entry['is']}" for term, entry in glossary.items()]
    return Vocabulary(
        language,
        names,
        {concept: listed.split(", ") for concept, listed in data["answer_words"].items()},
        by_name,
        max(map(len, by_name)),
        frozenset(phrase_of(words_of(data["framing"]), language)),
        frozenset(phrase_of(words_of(data["general"]), language)),
        frozenset(words_of(" ".join(texts))) | stop_words(language),
    )
