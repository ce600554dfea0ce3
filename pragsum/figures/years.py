"""The years that head a table's columns."""

import re
from collections.abc import Iterator, Sequence

from pragsum.figures.rows import Row
from pragsum.figures.search import Report

# "2022/23" is the year that ends in 2023; "31.12.23" and "FY23" name it by two digits.
_YEAR = re.compile(
    r"(?<!\d)(?:(?:19|20)\d\d[/–-](?:20)?(\d\d)(?![\d./-])|(?:19|20)(\d\d)\d?(?!\d)"
    r"|\d\d?[./-](?:\d\d?|[^\W\d]{3})[./-](\d\d)(?![./-]?\d)|FY ?(\d\d)(?!\d))"
)
_PERIOD_START = re.compile(r"\d\d?[./]\d\d?[./]\d{2,4} ?[-–]")
_MOST_COLUMNS = 12
Years = tuple[int, ...]


def years_in(text: str) -> Years:
    years = [int("".join(groups)) for groups in _YEAR.findall(_PERIOD_START.sub("", text))]
    return tuple(year + (1900 if year > 70 else 2000) for year in years)


def column_years(header: Sequence[Row], report: Report) -> Iterator[Years]:
    """The ways to read a header's years from left to right.

    Where it says "prior year" and names none, the years are 0 and -1.
    """
    terms = report.words.statement
    lines = [(row, years) for row in header if (years := years_in(row.text))]
    headings = [
        years for row, years in lines if row.cells[1:] or not terms["period"].search(row.key)
    ]
    for some in (headings, [years for _, years in lines]):
        one_line = max(
            (years for years in reversed(some) if len(set(years)) > 1), key=len, default=()
        )
        # Failing that, each column's heading has lines of its own.
        years = one_line or sum(some, ())
        if len(set(years)) < 2:
            continue
        # Dates that head no column may come first.
        for last in (
            years[start:] for start in range(max(0, len(years) - _MOST_COLUMNS), len(years) - 1)
        ):
            if one_line or last[0] > last[-1] or len(set(last)) > 2:
                yield last
            elif len(set(last)) == 2 and last == tuple(sorted(last)):
                # A taller heading, as a restated year's is, comes first whichever side it is on.
                yield from _usual_order(report, last[0], last[-1])
        return
    for row in header:
        last_year, this_year = (
            terms["last_year"].search(row.key),
            terms["this_year"].search(row.key),
        )
        if last_year and (this_year or lines):
            yield (-1, 0) if this_year and row.key.endswith(this_year[0]) else (0, -1)


def _usual_order(report: Report, earlier: int, later: int) -> Iterator[Years]:
    """The order in which nearly all of the report's other tables have two years."""
    orders = (earlier, later), (later, earlier)
    counts = [sum(report.text.count(f"{a}{gap}{b}") for gap in " \t") for a, b in orders]
    if max(counts) >= 3 + 3 * min(counts):
        yield orders[counts.index(max(counts))]
