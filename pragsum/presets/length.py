"""A preset's rule of length."""

import sys
from dataclasses import dataclass, replace
from math import ceil, floor

from pragsum.text.sentences import split_prose
from pragsum.text.words import count_words

UNLIMITED = sys.maxsize
# An average word with its space. It only converts an aim in characters to one in words.
_CHARACTERS_A_WORD = 6


@dataclass(frozen=True, slots=True)
class Length:
    """Limits are never passed; an aim is what methods try for. An aim of 0 is the upper limit."""

    min_words: int = 0
    aim_words: int = 0
    max_words: int = UNLIMITED
    # Percentages of the source's word count.
    min_percent: float = 0
    aim_percent: float = 0
    max_percent: float = 0
    aim_characters: int = 0
    max_characters: int = UNLIMITED
    max_sentences: int = UNLIMITED
    end_on_clause: bool = False

    @property
    def depends_on_source(self) -> bool:
        return bool(self.min_words or self.min_percent or self.aim_percent or self.max_percent)

    @property
    def is_in_characters(self) -> bool:
        return self.max_characters != UNLIMITED

    def for_source(self, source_words: int, words: int | None = None) -> "Length":
        """The rule for one source: without percentages, and with both aims filled in.

        `words`, the user's own limit, lowers the upper limit and becomes the aim.
        """
        share = floor(source_words * self.max_percent / 100) if self.max_percent else UNLIMITED
        most = min(self.max_words, max(share, self.min_words, 1), words or UNLIMITED)
        least_share = ceil(source_words * self.min_percent / 100)
        fewest = min(most, max(self.min_words, least_share if least_share <= most else 0))
        characters = min(self.aim_characters or UNLIMITED, self.max_characters)
        own_aim = self.aim_words or ceil(source_words * self.aim_percent / 100)
        aim = min(words or own_aim or most, most, ceil(characters / _CHARACTERS_A_WORD))
        return replace(
            self,
            min_words=fewest,
            aim_words=max(aim, fewest),
            max_words=most,
            min_percent=0,
            aim_percent=0,
            max_percent=0,
            aim_characters=characters,
        )

    def admits(self, words: int, characters: int, sentences: int) -> bool:
        return (
            words <= self.max_words
            and characters <= self.max_characters
            and sentences <= self.max_sentences
        )

    def admits_text(self, text: str, language: str | None) -> bool:
        """Whether the text is within the upper limits."""
        sentences = len(split_prose(text, language)) if self.max_sentences != UNLIMITED else 0
        return self.admits(count_words(text), len(text), sentences)

    def fullness(self, words: int, characters: int) -> float:
        """The length as a share of the aim."""
        if self.is_in_characters:
            return max(characters / self.aim_characters, words / self.max_words)
        return words / self.aim_words

    def __str__(self) -> str:
        """As in "1 to 3 sentences, at most 80 words"."""
        parts = []
        if self.max_sentences != UNLIMITED:
            parts.append(
                f"1 to {self.max_sentences} sentences" if self.max_sentences > 1 else "1 sentence"
            )
        if self.max_words != UNLIMITED:
            fewest = f"{self.min_words:,} to" if self.min_words else "at most"
            parts.append(f"{fewest} {self.max_words:,} words")
        if self.max_percent:
            parts.append(f"{self.min_percent:g}% to {self.max_percent:g}% of the source")
        if self.is_in_characters:
            parts.append(f"at most {self.max_characters:,} characters")
        return ", ".join(parts)
