"""A sentence as words, marks and figures, each word with what the word lists say of it."""

import re
from bisect import bisect_left
from dataclasses import dataclass, field

from pragsum.checking.quantities import Quantity
from pragsum.checking.word_lists import WordLists
from pragsum.text.folding import fold_keeping_offsets

_TOKEN = re.compile(r"[^\W_]+|[,;:()\t]|(?<= )[-–—](?= )|—")
_STEM_LENGTH = 5
# Words with these tags tell how a figure moved or stands, and not what it is a figure of.
_GRAMMAR = ("link", "role", "hedge", "time", "direction", "month")


@dataclass(eq=False, slots=True)
class Token:
    start: int
    # "#" for any figure.
    text: str
    quantity: Quantity | None = None
    tags: dict[str, str] = field(default_factory=dict)
    # What it adds to a figure's label, if anything.
    stem: str = ""

    @property
    def is_figure(self) -> bool:
        return self.quantity is not None and not self.quantity.is_date


def stem_of(word: str, words: WordLists) -> str:
    is_word = len(word) > 1 and not word.isdigit() and word not in words.common
    return word.removesuffix("s")[:_STEM_LENGTH] if is_word else ""


def stems_of(text: str, words: WordLists) -> set[str]:
    return {stem_of(word, words) for word in _TOKEN.findall(fold_keeping_offsets(text))} - {""}


def tokenize(text: str, quantities: list[Quantity], words: WordLists) -> list[Token]:
    folded, tokens, position = fold_keeping_offsets(text), [], 0
    # The number in "twelve months earlier" or "the first six months" is no figure.
    phrases = [span for facet in ("time", "part") for _, *span in words.tags[facet].find(folded)]
    figures = [each for each in quantities if not any(a <= each.start < b for a, b in phrases)]
    for quantity in (*figures, None):
        end = quantity.start if quantity else len(folded)
        tokens += [Token(word.start(), word[0]) for word in _TOKEN.finditer(folded, position, end)]
        if quantity:
            tokens.append(Token(quantity.start, "#", quantity))
            position = quantity.end
    _tag(tokens, folded, words)
    return tokens


def _tag(tokens: list[Token], folded: str, words: WordLists) -> None:
    starts = [token.start for token in tokens]
    for facet, patterns in words.tags.items():
        for value, start, end in patterns.find(folded):
            for token in tokens[bisect_left(starts, start) : bisect_left(starts, end)]:
                if value != "none" and not token.quantity:
                    token.tags[facet] = value
    for token in tokens:
        if "item" in token.tags or "basis" in token.tags:
            token.tags.pop("link", None)
        if not any(facet in token.tags for facet in _GRAMMAR):
            token.stem = stem_of(token.text, words)
