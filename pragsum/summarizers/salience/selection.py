"""Chooses the sentences that cover the most of the likely words, within a rule of length."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from pragsum.presets.length import Length
from pragsum.summarizers.cues import Flags, depends_on_previous, has_cue
from pragsum.summarizers.quoting import GAP, Sentence
from pragsum.summarizers.salience.coverage import Coverage
from pragsum.summarizers.salience.features import Floats, describe_words
from pragsum.summarizers.salience.scorer import CUES, Genre, load_scorer
from pragsum.text.sentences import is_finished

# What is left of a sentence's worth where it reads badly.
_ASIDE = 0.3
_UNFINISHED = 0.75
_QUESTION = 0.8
_WITHOUT_ITS_CONTEXT = 0.8
# Words added to each sentence's cost, so that fragments don't win.
_OVERHEAD = 6
# A sentence needs this share of the best remaining sentence's density.
_LEAST_DENSITY = 0.7
# A long summary is chosen in about so many rounds, which keeps the cost linear.
_ROUNDS = 30
_WORDS_A_SENTENCE = 25
_QUOTE = re.compile("['‘’\"“”«»„]")
_OPENING_QUOTE = re.compile(r"(?:^|[\s(:])(?:['‘\"“](?=\S)(?!s\b)|[«„])")
_LAST_APOSTROPHE = re.compile(r"[\w%)]['’](?!\w)")
_CLOSING_QUOTE = re.compile(r"[.,!?…]['’]|\S[\"”“](?!\w)|»")


@dataclass
class Choice:
    """A summary in the making."""

    taken: list[int] = field(default_factory=list)
    words: int = 0
    characters: int = -GAP
    worth: float = 0.0


class SentenceSelector:
    def __init__(
        self, sentences: Sequence[Sentence], language: str | None, genre: Genre, length: Length
    ) -> None:
        self.sentences, self.length = sentences, length
        described = describe_words(sentences, language, CUES[genre])
        rates = load_scorer(genre).rates(described.features)
        self.coverage = Coverage(described.counts, rates * length.aim_words)
        # For each of the genre's cues, the sentences that have it.
        self.cues = described.cues
        self.words = np.array([sentence.words for sentence in sentences])
        self.characters = np.array([len(sentence.text) + GAP for sentence in sentences])
        self.needs_previous = depends_on_previous(sentences, language)
        self.weights = _readability(sentences, language)
        self.start()

    def start(self) -> None:
        self.choice = Choice()
        self.is_taken = np.zeros(len(self.sentences), bool)
        self.coverage.clear()

    def worths(self) -> Floats:
        lacks_context = self.needs_previous & ~np.roll(self.is_taken, 1)
        weights = self.weights * np.where(lacks_context, _WITHOUT_ITS_CONTEXT, 1) * ~self.is_taken
        worths: Floats = self.coverage.gains() * weights
        return worths

    def densities(self, worths: Floats) -> Floats:
        densities: Floats = worths / (self.words + _OVERHEAD)
        return densities

    def fits(self, number: int, spare_words: int = 0) -> bool:
        choice = self.choice
        words = choice.words + self.words[number] + spare_words
        characters = choice.characters + self.characters[number]
        return self.length.admits(words, characters, len(choice.taken) + 1)

    def take(self, number: int, worths: Floats) -> None:
        self.choice.taken.append(number)
        self.choice.words += int(self.words[number])
        self.choice.characters += int(self.characters[number])
        self.choice.worth += worths[number]
        self.is_taken[number] = True
        self.coverage.add(number)

    def take_one_of(self, allowed: Flags, spare_words: int = 0) -> None:
        worths = self.worths()
        numbers = np.flatnonzero(allowed & ~self.is_taken)
        for number in numbers[np.argsort(-self.densities(worths)[numbers], kind="stable")]:
            if self.fits(number, spare_words):
                self.take(number, worths)
                return

    def fill(self) -> Choice:
        """Takes the densest sentences for as long as they bring the summary nearer to its aim."""
        a_round = max(1, self.length.aim_words // (_WORDS_A_SENTENCE * _ROUNDS))
        while True:
            worths = self.worths()
            densities = self.densities(worths)
            # To make up the last few words with a poor sentence helps nobody.
            is_short = self.choice.words < max(1, self.length.min_words)
            least = 0 if is_short else densities.max() * _LEAST_DENSITY
            wanted = len(self.choice.taken) + a_round
            for number in np.argsort(-densities, kind="stable"):
                if densities[number] <= least or len(self.choice.taken) == wanted:
                    break
                if self.fits(number) and (is_short or self._nears_aim(number)):
                    self.take(number, worths)
            if len(self.choice.taken) == wanted - a_round:
                return self.choice

    def chosen(self, choice: Choice) -> list[Sentence]:
        """The chosen sentences. Where none fits, the best one, which is shortened later."""
        taken = choice.taken or [int(self.densities(self.worths()).argmax())]
        return [self.sentences[number] for number in sorted(taken)]

    def _nears_aim(self, number: int) -> bool:
        words, characters = self.choice.words, self.choice.characters
        after = words + self.words[number], characters + self.characters[number]
        return self.length.fullness(*after) - 1 < 1 - self.length.fullness(words, characters)


def _readability(sentences: Sequence[Sentence], language: str | None) -> Floats:
    weights = np.where(has_cue(sentences, language, "asides"), _ASIDE, 1.0)
    seen = set()
    for number, sentence in enumerate(sentences):
        if sentence.text in seen:
            weights[number] = 0
        elif not is_finished(sentence.text) or _is_part_of_quotation(sentence.text):
            weights[number] *= _UNFINISHED
        elif sentence.text.endswith("?"):
            weights[number] *= _QUESTION
        seen.add(sentence.text)
    return weights


def _is_part_of_quotation(text: str) -> bool:
    """A quoted word, as in 'so', may end with what looks like an apostrophe."""
    if not _QUOTE.search(text):
        return False
    opened, closed = len(_OPENING_QUOTE.findall(text)), len(_CLOSING_QUOTE.findall(text))
    return closed > opened or opened > closed + len(_LAST_APOSTROPHE.findall(text))
