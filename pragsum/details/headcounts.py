"""What headcounts in sentences and in tables have in common."""

import re
from enum import IntEnum
from functools import cache
from typing import NamedTuple

from pragsum.languages import language_data
from pragsum.text.folding import fold
from pragsum.text.numbers import parse_prose_digits
from pragsum.text.patterns import Terms

NUMBER = r"(?:\d{1,3}(?:[,.'’ ]\d{3})+(?!\d)|\d+(?:[.,]\d\d?)? (?:million|thousand)|\d{1,6}(?!\d))"
_SCALES = {"": 1, "thousand": 1000, "million": 1_000_000}
_DIGITS_AND_SCALE = re.compile(r"(.*\d) ?(\w*)")


class Strength(IntEnum):
    # The caption of a table whose total can't be read.
    UNREAD = 0
    # "Our 400 employees".
    MENTIONED = 1
    # "We employ 400 people".
    STATED = 2
    # The total of a table of employees.
    TABULATED = 3
    # Stated for the period's end.
    DATED = 4


class Headcount(NamedTuple):
    strength: Strength
    value: int
    start: int
    text: str


@cache
def words_of(language: str | None) -> Terms:
    return Terms(language_data(language, "details")["employees"])


def parse_count(number: str, language: str | None, scale: int = 1) -> int:
    """People are not counted to three decimals, so either mark before three digits groups them."""
    if not (match := _DIGITS_AND_SCALE.fullmatch(number)):
        return [fold(word) for word in words_of(language).data["small_numbers"]].index(number) + 1
    other_mark = "," if "." in match[1] else "."
    return round(parse_prose_digits(match[1], other_mark) * _SCALES[match[2]] * scale)
