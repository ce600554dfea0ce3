"""Whether a sentence is about a time that this report no longer warns of."""

import re
from collections.abc import Iterator
from datetime import date

from pragsum.documents.metadata.dates import YEAR, month_numbers, printed_dates
from pragsum.documents.model import Document
from pragsum.summary import WarningKind

_YEAR = re.compile(rf"(?:([^\W\d]+),? (?:of |de )?)?(?<!\d)({YEAR})")
_WITHIN_THE_YEAR = 360
# A weakness must stand at the period's end, and a restatement names the year before.
_MOST_DAYS_BACK: dict[WarningKind, int] = {"material_weakness": 7, "restatement": 720}
# Laws, standards and loans are named by their years too, so only the last few date a sentence.
_DAYS_THAT_DATE = 5 * 365


def is_past(sentence: str, document: Document, kind: WarningKind) -> bool:
    most = _MOST_DAYS_BACK.get(kind, _WITHIN_THE_YEAR)
    if not document.period_end:
        most = max(most, _WITHIN_THE_YEAR)
    return most < min(_days_back(sentence, document), default=0) < _DAYS_THAT_DATE


def names_period_end(sentence: str, document: Document) -> bool:
    days = (printed.in_year(printed.year) for printed in printed_dates(sentence, document.language))
    return any(day.isoformat() == document.period_end for day in days if day)


def _days_back(sentence: str, document: Document) -> Iterator[int]:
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
