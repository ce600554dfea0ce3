"""Finds the source sentences that bear on a claim, by the rare words and numbers they share."""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from itertools import pairwise
from math import log

from Stemmer import Stemmer

from pragsum.checking.quantities import Quantity
from pragsum.checking.sources import ParsedSentence
from pragsum.checking.word_lists import WordLists
from pragsum.text.folding import fold_keeping_offsets

_WORD = re.compile(r"[^\W\d_][^\W_]+|\b20\d\d\b")
_NUMBER = re.compile(r"[1-9](?:[.,']?\d| (?=\d{3}\b)){2,20}")
# Reading a sentence's figures is slow, so only this many of the nearest are read for a claim.
_MOST_READ = 250
_GRAMMAR = ("direction", "link", "hedge")
# The entailment model can read most of a source of so few words.
_SHORT_SOURCE = 600
_HEADING_WEIGHT = 0.6
_PAIR_WEIGHT = 0.5
# The rarest of a claim's words are its own paraphrases, which the source has only by chance.
_RAREST_SHARE = 0.005


def without_pairs(terms: Iterable[str]) -> list[str]:
    return [term for term in terms if " " not in term]


class SentenceIndex:
    def __init__(self, sentences: Iterable[ParsedSentence], words: WordLists) -> None:
        self.sentences, self._words = list(sentences), words
        self.places = {sentence: place for place, sentence in enumerate(self.sentences)}
        self.is_short = sum(each.text.count(" ") for each in self.sentences) <= _SHORT_SOURCE
        self._stem = Stemmer(words.language, 0).stemWord
        self._term_of: dict[str, str] = {}
        self._by_term: dict[str, dict[ParsedSentence, float]] = defaultdict(dict)
        self._lengths: dict[ParsedSentence, float] = {}
        headings = {each: self.terms(each) for each in {one.heading for one in self.sentences}}
        for sentence in self.sentences:
            for term in headings[sentence.heading]:
                self._by_term[term][sentence] = _HEADING_WEIGHT
            for term in (terms := self.terms(sentence.text)):
                self._by_term[term][sentence] = 1.0
            self._lengths[sentence] = (max(len(terms), 12) + 30) ** 0.4

    def __contains__(self, term: str) -> bool:
        return term in self._by_term

    def has_words(self, text: str) -> bool:
        return all(stem in self for stem in self.stems(text))

    def stems(self, text: str) -> list[str]:
        return without_pairs(self.terms(text))

    def terms(self, text: str) -> list[str]:
        """Its words' stems, and the pairs of neighbors."""
        words = _WORD.findall(fold_keeping_offsets(text))
        for word in set(words).difference(self._term_of):
            self._term_of[word] = self._term(word)
        stems = list(filter(None, map(self._term_of.__getitem__, words)))
        return list(dict.fromkeys([*stems, *map(" ".join, pairwise(stems))]))

    def weight(self, term: str) -> float:
        share = len(self._by_term.get(term, ())) / (len(self.sentences) or 1)
        return log(1 + 1 / (share + _RAREST_SHARE)) * (_PAIR_WEIGHT if " " in term else 1)

    def shared(self, terms: Iterable[str], sentence: ParsedSentence) -> dict[str, float]:
        """Those that the sentence or its heading has, each with its weight."""
        return {
            term: presence * self.weight(term)
            for term in terms
            if (presence := self._by_term.get(term, {}).get(sentence))
        }

    def has_most(self, terms: Iterable[str], sentences: Iterable[ParsedSentence]) -> bool:
        """Whether the sentences together have more than half of these words."""
        stems = without_pairs(terms)
        found = {stem for sentence in sentences for stem in self.shared(stems, sentence)}
        return len(found) > len(stems) / 2

    def nearest(self, terms: Iterable[str]) -> list[ParsedSentence]:
        """The best first. Of a short source, every sentence."""
        scores: dict[ParsedSentence, float] = defaultdict(float)
        for term in terms:
            weight = self.weight(term)
            for sentence, presence in self._by_term.get(term, {}).items():
                scores[sentence] += presence * weight / self._lengths[sentence]
        ranked = sorted(scores, key=scores.__getitem__, reverse=True)[:_MOST_READ]
        rest = self.sentences if len(self.sentences) <= _MOST_READ else []
        return list(dict.fromkeys([*ranked, *rest]))

    def with_digits_of(self, quantity: Quantity) -> list[ParsedSentence]:
        """Those with a number that, at some scale, rounds to this one of three digits or more."""
        digits = f"{quantity.numeral.value / quantity.numeral.step:.0f}"
        if len(digits) < 3 or quantity.is_date:
            return []
        keys, sentences = self._by_digits
        low, high = ((int(digits) + half) / 10 ** len(digits) for half in (-0.5, 0.5))
        return sentences[bisect_left(keys, low) : bisect_right(keys, high)][:_MOST_READ]

    @cached_property
    def _by_digits(self) -> tuple[list[float], list[ParsedSentence]]:
        numbers = sorted(
            (float("0." + "".join(filter(str.isdecimal, number))), place)
            for sentence, place in self.places.items()
            for number in _NUMBER.findall(sentence.text)
        )
        return [key for key, _ in numbers], [self.sentences[place] for _, place in numbers]

    def _term(self, word: str) -> str:
        """Directions are left out, so that a sentence that says the opposite is found as well."""
        tags = self._words.tags
        if word in self._words.common or any(tags[facet].at(word, 0) for facet in _GRAMMAR):
            return ""
        if word in self._words.vague or self._words.scales.at(word, 0):
            return ""
        item = tags["item"].at(word, 0)
        return item[0] if item else str(self._stem(word))
