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


def years_in(text: str) -> list[int]:
    years = [int("".join(groups)) for groups in _YEAR.findall(_PERIOD_START.sub("", text))]
    return [year + (1900 if year > 70 else 2000) for year in years]


def column_years(header: Sequence[Row], report: Report) -> Iterator[list[int]]:
    """The ways to read a header's years from left to right, the likeliest first.

    Where it says "prior year" and names none, the years are 0 and -1.
    """
    terms = report.words.statement
    lines = [(row, years) for row in header if (years := years_in(row.text))]
    is_caption = [bool(terms["period"].search(row.key)) and not row.cells[1:] for row, _ in lines]
    headings = [years for (_, years), caption in zip(lines, is_caption, strict=True) if not caption]
    for some in (headings, [years for _, years in lines]):
        flat = [year for years in some for year in years]
        if several := [years for years in some if len(set(years)) > 1]:
            yield max(reversed(several), key=len)
        # Each column's heading has lines of its own, after dates that head none.
        for start in range(len(flat) - 2, -1, -1):
            years = flat[start:]
            if years[0] > years[-1] or len(set(years)) > 2:
                yield years
            elif len(years) == 2 and years[0] < years[1] and not several:
                # A taller heading, as a restated year's is, comes first whichever side it is on.
                yield from _usual_order(report, *years)
        if len(set(flat)) > 1:
            return
    heading = "".join(row.key for row in header)
    last_year = terms["last_year"].search(heading)
    this_year = terms["this_year"].search(heading)
    if last_year and (this_year or lines):
        yield [-1, 0] if this_year and last_year.start() < this_year.start() else [0, -1]


def _usual_order(report: Report, earlier: int, later: int) -> Iterator[list[int]]:
    """The order in which nearly all of the report's other tables have two years."""
    orders = [earlier, later], [later, earlier]
    counts = [sum(report.text.count(f"{a}{gap}{b}") for gap in " \t") for a, b in orders]
    if max(counts) >= 3 + 3 * min(counts):
        yield orders[counts.index(max(counts))]
