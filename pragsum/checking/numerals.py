"""Numbers as they are written, in digits or in words."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from pragsum.checking.word_lists import WordLists
from pragsum.text.numbers import parse_prose_digits

# An "article" is a number only before a unit, and an "ordinal" only in a source.
Form = Literal["digits", "words", "article", "ordinal", "share", "year", "day"]

_DATES = (
    r"(?P<day>[0-3]?\d)[./][01]?\d[./](?P<year>(?:19|20)\d\d)"
    r"|(?P<iso>(?:19|20)\d\d)-[01]\d-(?P<iso_day>[0-3]\d)"
    r"|(?P<first>(?:19|20)\d\d)[/–-](?P<second>\d\d)(?![\d%]|[.,]\d)"
    r"|(?:(?<=fy)[ ']?|(?<=[1-4][qh])'?|(?<= '))(?P<fiscal>(?:19|20)?\d\d)(?!\d)"
)
_DIGITS = r"\d+(?:[.,]\d+|'\d{3})*|(?<![\w.)%])\.\d+"
# In English a plain space parts two numbers more often than it groups one.
_SPACED = r"[1-9]\d{0,2}(?: \d{3})+(?:[.,]\d+)?(?![.,]?\d)"
_PATTERNS = {
    ".": re.compile(rf"(?<!\d)(?:{_DATES}|[1-9]\d{{0,2}}(?: \d{{3}})* 000(?!\d)|{_DIGITS})"),
    ",": re.compile(rf"(?<!\d)(?:{_DATES}|{_SPACED}|{_DIGITS})"),
}
_MAX_LENGTH = 30


@dataclass(frozen=True, slots=True)
class Numeral:
    start: int
    end: int
    value: float
    # The place value of its last digit: 0.1 for 2.5.
    step: float = 1.0
    form: Form = "digits"


def find_numerals(folded: str, words: WordLists) -> list[Numeral]:
    found = [*_in_digits(folded, words.decimal_mark), *_in_words(folded, words)]
    return sorted(found, key=lambda numeral: (numeral.start, -numeral.end))


def has_figure(text: str) -> bool:
    """Whether the text has a digit that is not part of a year."""
    return bool(re.search(r"\d", re.sub(r"\b(?:19|20)\d\d\b", "", text)))


def _in_digits(folded: str, decimal_mark: str) -> Iterator[Numeral]:
    for match in _PATTERNS[decimal_mark].finditer(folded):
        if not match.lastgroup:
            value = parse_prose_digits(match[0][:_MAX_LENGTH], decimal_mark)
            yield Numeral(*match.span(), float(value), 10.0 ** int(value.as_tuple().exponent))
        for name, digits in match.groupdict().items():
            if digits and name.endswith("day"):
                yield Numeral(*match.span(name), int(digits), form="day")
            elif digits:
                century = 0 if len(digits) == 4 else 1900 if int(digits) > 80 else 2000
                yield Numeral(*match.span(name), century + int(digits), form="year")


def _in_words(folded: str, words: WordLists) -> Iterator[Numeral]:
    for value, start, end in words.shares.find(folded):
        yield Numeral(start, end, float(value), form="share")
    for value, start, end in words.ordinals.find(folded):
        yield Numeral(start, end, float(value), form="ordinal")
    for match in words.number_words.finditer(folded):
        yield from _sum_number_words(match, words)


def _sum_number_words(match: re.Match[str], words: WordLists) -> Iterator[Numeral]:
    """Adds number words up: "twenty-five" is one number, and "two and three" are two."""
    folded = match.string
    numbers: list[tuple[int, int, float]] = []
    for value, start, end in words.number_word.find(match[0]):
        part, start, end = float(value), start + match.start(), end + match.start()
        if numbers:
            first, last, total = numbers[-1]
            is_one_word = folded[last:start].isalpha() or last == start
            if part == 100 and total < 20:
                numbers[-1] = first, end, total * 100
                continue
            if is_one_word or (
                total % 10 == 0 and part < (100 if total % 100 == 0 else 20) <= total
            ):
                numbers[-1] = first, end, total + part
                continue
        numbers.append((start, end, part))
    for start, end, total in numbers:
        form: Form = "article" if words.article.fullmatch(folded, start, end) else "words"
        yield Numeral(start, end, total, 0.1 if total % 1 else 1.0, form)
