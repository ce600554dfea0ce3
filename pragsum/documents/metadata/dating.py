"""The times that a folded sentence names, set against its report's period."""

import re
from collections.abc import Iterator
from datetime import date

from pragsum.documents.metadata.dates import YEAR, month_numbers, printed_dates
from pragsum.documents.model import Document

_YEAR = re.compile(rf"(?:([^\W\d]+),? (?:of |de )?)?(?<!\d)({YEAR})")


def names_period_end(sentence: str, document: Document) -> bool:
    days = (printed.in_year(printed.year) for printed in printed_dates(sentence, document.language))
    return any(day.isoformat() == document.period_end for day in days if day)


def days_before_end(sentence: str, document: Document) -> Iterator[int]:
    """How long before the period's end each time is. A year by itself is a fiscal one."""
    if not (year := document.fiscal_year):
        return
    end = date.fromisoformat(document.period_end) if document.period_end else date(year, 12, 31)
    dates = list(printed_dates(sentence, document.language))
    yield from ((end - day).days for printed in dates if (day := printed.in_year(printed.year)))
    for match in _YEAR.finditer(sentence):
        if any(printed.start <= match.start(2) < printed.end for printed in dates):
            continue
        if month := month_numbers(document.language).get(match[1]):
            yield (end - date(int(match[2]), month, 28)).days
        else:
            yield 365 * (year - int(match[2]))
