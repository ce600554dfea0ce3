"""Finds what may be a company's name in a question, and is not known as one in the home.

It may be a company that the home lacks, a nickname or ticker of one that it has, or a rare word.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from pragsum.companies.names import name_words
from pragsum.questions.company_mentions import Form, IsCommon, Mention, is_ordinary, is_possessive
from pragsum.questions.concepts import concept_of, concepts
from pragsum.questions.question import Span, concepts_in, vocabulary_for
from pragsum.questions.terms import located_words, words_of
from pragsum.questions.vocabulary import Vocabulary

_INSIDE_A_NAME = re.compile(r" ?& ?|[ .-]")
_BEFORE_A_SENTENCE = re.compile(r"(?:^|[.?!:;\n])\W*\Z")
# A form such as "10-K", a period such as "Q4", or an amount.
_NO_NAME = re.compile(r"[a-z]|[qh]\d\w*|\d+(?:k|q|f|bn|m|x)?")


class UnknownName(NamedTuple):
    name: str
    # Whether a company's figures, if they were shown, would be taken for those that it asks about.
    hides_values: bool
    # Whether the question is about it alone, so that a page without it is no answer.
    is_the_subject: bool = False

    @property
    def is_written_as_name(self) -> bool:
        """In lower case, as in "zinc revenue", it is taken for a word."""
        return not self.name.islower()


def find_unknown_names(
    text: str, companies: Sequence[Mention], years: Sequence[Span], is_common: IsCommon
) -> list[UnknownName]:
    reading = _Reading.of(text, [*((each.start, each.end) for each in companies), *years])
    found = []
    for start, end in reading.runs():
        unknown = reading.beside(start, end, companies) if companies else reading.alone(start, end)
        is_sure = not companies and is_possessive(text, end)
        if unknown and (is_sure or not is_common(words_of(unknown.name), set())):
            found.append(unknown)
    return list(dict.fromkeys(found))


def _goes_on_a_name(text: str, start: int) -> bool:
    before = ["", *text[:start].split()][-1]
    return before.isalpha() and before.istitle() and text[start : start + 2].istitle()


@dataclass(frozen=True)
class _Reading:
    text: str
    vocabulary: Vocabulary
    # The words that name no concept, company or year, and do not frame the question.
    unexplained: list[Span]
    asks_for_value: bool

    @classmethod
    def of(cls, text: str, taken: Sequence[Span]) -> "_Reading":
        located = located_words(text)
        words = [word for word, _, _ in located]
        vocabulary = vocabulary_for(words)
        named = concepts_in(words, vocabulary)
        # A word of the glossary may be a name's second, as in "Northern Power".
        in_names = {
            place
            for key, places in named
            for place in places
            if key in concepts() or not _goes_on_a_name(text, located[place][1])
        }
        unexplained = [
            (start, end)
            for place, (word, start, end) in enumerate(located)
            if place not in in_names
            and not (vocabulary.is_empty_word(word) or _NO_NAME.fullmatch(word))
            and not any(first <= start < last for first, last in taken)
        ]
        asks_for_value = any(concept_of(key).has_value for key, _ in named)
        return cls(text, vocabulary, unexplained, asks_for_value)

    def runs(self) -> Iterator[Span]:
        """Each run of capitalized words or, if the question has none, of unusual words."""
        with_capitals = [span for span in self.unexplained if self._has_capital(*span)]
        spans = with_capitals or [span for span in self.unexplained if not self._is_plain(*span)]
        while spans:
            (start, end), *spans = spans
            while spans and _INSIDE_A_NAME.fullmatch(self.text, end, spans[0][0]):
                (_, end), *spans = spans
            yield start, end

    def alone(self, start: int, end: int) -> UnknownName | None:
        """Judges a run of words in a question that names none of the home's companies."""
        name, is_plain = self.text[start:end], self._is_plain(start, end)
        if self._follows("before_places", start):
            return None
        if is_plain and " " not in name and self._follows("articles", start):
            return None
        if is_possessive(self.text, end):
            is_name = not is_plain or self.asks_for_value or self._is_marked(start, end)
            return UnknownName(name, True, True) if is_name else None
        if self._is_marked(start, end) or self._is_all_that_says_whose(start, end):
            return UnknownName(name, True, self.asks_for_value)
        return None

    def beside(self, start: int, end: int, companies: Sequence[Mention]) -> UnknownName | None:
        """Judges a run beside a known Alder, as in "Alder Mining", "Alder and Birch", "Birch's"."""
        if not self._is_marked(start, end):
            return None
        gaps = {self.text[min(end, c.end) : max(start, c.start)]: c for c in companies}
        if beside := gaps.get(" "):
            part, whole = self.text[beside.start : beside.end], self.text[beside.start : end]
            goes_on = beside.form == Form.FIRST_WORDS and beside.end < start
            is_other = goes_on and name_words(whole) != name_words(part)
            return UnknownName(whole, True) if is_other else None
        joining = [[word] for word in self.vocabulary.listed_words("joining")]
        is_second = is_possessive(self.text, end) or any(words_of(gap) in joining for gap in gaps)
        return UnknownName(self.text[start:end], False) if is_second else None

    def _is_all_that_says_whose(self, start: int, end: int) -> bool:
        """As in "birch revenue". Only English has a list by which to know an ordinary word."""
        if not self.asks_for_value or self.vocabulary.language != "en":
            return False
        others = [span for span in self.unexplained if not start <= span[0] < end]
        return not self._is_plain(start, end) and all(self._is_general(*span) for span in others)

    def _is_marked(self, start: int, end: int) -> bool:
        """Whether it has a capital letter that only a name would have."""
        typed = self.text[start:end]
        if not self._has_capital(start, end) or self.text.istitle():
            return False
        has_inner_capital = not typed[1:].islower()
        if self.vocabulary.listed_words("before_names"):
            return self._follows("before_names", start) or (has_inner_capital and typed.isalnum())
        return has_inner_capital or not _BEFORE_A_SENTENCE.search(self.text, 0, start)

    def _has_capital(self, start: int, end: int) -> bool:
        """The capital of a general word that starts a sentence, as "Spending", doesn't count."""
        if self.text.isupper() or self.text[start:end].islower():
            return False
        is_first = _BEFORE_A_SENTENCE.search(self.text, 0, start)
        return not (is_first and self._is_general(start, end))

    def _is_plain(self, start: int, end: int) -> bool:
        words = words_of(self.text[start:end])
        return all(is_ordinary(word) or word in self.vocabulary.words for word in words)

    def _is_general(self, start: int, end: int) -> bool:
        return all(map(self.vocabulary.is_general_word, words_of(self.text[start:end])))

    def _follows(self, list_name: str, start: int) -> bool:
        before = words_of(self.text[:start])[-1:]
        return any(word in self.vocabulary.listed_words(list_name) for word in before)
