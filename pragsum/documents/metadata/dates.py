"""Dates as reports print them, in folded text."""

import re
from collections.abc import Iterator
from datetime import date
from functools import cache
from typing import NamedTuple

from pragsum.languages import language_data
from pragsum.text.folding import fold

YEAR = r"(?:19[5-9]|20[0-9])[0-9](?![0-9]|[.,][0-9]{3})"
_DAY = r"[0-3]?\d(?!\d)"
# An ordinal's ending, and a word such as "of" or "de".
_AFTER_DAY = r"(?: ?(?:st|nd|rd|th|er|ης?|ησ|[.°º]))?\s*(?:(?:of|de) )?"
_DATE = re.compile(
    rf"(?<![\d.,/])(?:(?P<iso>{YEAR}-\d\d-\d\d)"
    rf"|(?P<first>{_DAY})(?P<mark>[./-]) ?(?P<second>{_DAY})(?:(?P=mark) ?(?P<year>{YEAR})|\.)"
    rf"|(?P<day>{_DAY}){_AFTER_DAY}(?P<month>[^\W\d]{{3,12}})\.?"
    rf"|\b(?P<us_month>[a-z]{{3,9}})\.?\s(?P<us_day>{_DAY})(?:st|nd|rd|th)?)"
)
# One date may have several years, as in "December 31, 2021, 2022 and 2023".
_YEARS = re.compile(rf"[\s,]*(?:del? )?({YEAR}(?:,? (?:and )?{YEAR}){{0,2}})")
_SHORTEST_MONTH = 3


class PrintedDate(NamedTuple):
    start: int
    end: int
    # The first date of "1 January to 30 June 2024" has none.
    year: int | None
    month: int
    day: int

    def in_year(self, year: int | None) -> date | None:
        try:
            return date(year or 0, self.month, self.day)
        except ValueError:
            return None


def printed_dates(text: str, language: str | None) -> Iterator[PrintedDate]:
    position = 0
    while match := _DATE.search(text, position):
        if found := _read(match, month_numbers(language)):
            yield found
        position = found.end if found else match.start() + 1


def _read(match: re.Match[str], months: dict[str, int]) -> PrintedDate | None:
    if match["iso"]:
        year, month, day = map(int, match["iso"].split("-"))
        return PrintedDate(*match.span(), year, month, day)
    if match["first"]:
        day, month = int(match["first"]), int(match["second"])
        if month > 12:
            day, month = month, day
        return PrintedDate(*match.span(), int(match["year"] or 0) or None, month, day)
    if not (month := months.get(match["month"] or match["us_month"], 0)):
        return None
    day = int(match["day"] or match["us_day"])
    if years := _YEARS.match(match.string, match.end()):
        year = max(map(int, re.findall(r"\d+", years[1])))
        return PrintedDate(match.start(), years.end(), year, month, day)
    return PrintedDate(*match.span(), None, month, day)


@cache
def month_numbers(language: str | None) -> dict[str, int]:
    """Each month's number by its name and by any start of it, as in "Sept"."""
    return {
        name[:length]: number
        for code in (None, language)
        for number, names in enumerate(fold(language_data(code, "metadata")["months"]).split(), 1)
        for name in names.split("/")
        for length in range(_SHORTEST_MONTH, len(name) + 1)
    }
