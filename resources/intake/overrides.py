"""A home's `reports.csv`, in which users correct what was read of their reports."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from datetime import date, datetime, timedelta
from typing import Any

import pycld2
from dateutil import parser

from pragsum.documents.metadata.periods import fiscal_year_of
from pragsum.documents.sheets import Row, read_sheet
from pragsum.errors import UnreadableError
from pragsum.rendering.printable import printable

Values = dict[str, str | int]

_ID = {"report_id": ("id", "report", "path", "file", "file name")}
_VALUES = {
    "company": ("company name", "name", "issuer"),
    "company_id": (),
    "fiscal_year": ("year", "financial year", "fy"),
    "period_end": ("period end date", "period ended", "year end", "fiscal year end"),
    "language": ("lang", "language code"),
}
_YEARS = range(1900, 2200)
_YEAR = re.compile(r"(?:FY)? ?(\d)[ ,.']?(\d{3})(?:[.,]0+)?(?: ?[/–-] ?(\d{2}|\d{4}))?", re.I)
_SLASHED = re.compile(r"(\d\d?)[/-](\d\d?)[/-]\d{2,4}\b.*")
# A spreadsheet counts days from here, and saves the count where a cell has no date format.
_DAY_ZERO = date(1899, 12, 30)
_LANGUAGES = {
    key: {"iw": "he"}.get(code, code)
    for name, code in (*pycld2.LANGUAGES, ("he", "he"))
    if len(code) == 2
    for key in (name.lower(), code)
}


@dataclass
class Overrides:
    by_report: dict[str, Values] = field(default_factory=dict)
    # The reports of bad rows, which stay as they are.
    in_doubt: set[str] = field(default_factory=set)
    faults: list[str] = field(default_factory=list)
    # Rows for reports that the home doesn't have, or not yet.
    unmatched: list[str] = field(default_factory=list)


def read_overrides(data: bytes, ids_by_name: Mapping[str, str]) -> Overrides:
    sheet = read_sheet(data, _ID, _VALUES)
    if not _VALUES.keys() & sheet.columns:
        raise UnreadableError(f"it has none of the columns {', '.join(_VALUES)}; add one")
    day_first = _is_day_first([row.cells.get("period_end", "") for row in sheet.rows])
    found = Overrides()
    for row in sheet.rows:
        name = row.cells.get("report_id", "")
        report_id = ids_by_name.get(name) or ids_by_name.get(name.replace("\\", "/"))
        try:
            values = _values(row, day_first)
            if values and not name:
                raise row.error("it has no report_id; add one")
            if report_id:
                earlier = found.by_report.setdefault(report_id, values)
                if any(earlier.setdefault(key, value) != value for key, value in values.items()):
                    raise row.error(f"an earlier row gives {name} other values; keep one of them")
            elif name:
                found.unmatched.append(f"row {row.number}: no report has the id {name}")
        except UnreadableError as error:
            found.faults.append(str(error))
            found.in_doubt |= {report_id} if report_id else set()
    return found


def _values(row: Row, day_first: bool | None) -> Values:
    readers: dict[str, Callable[[str], str | int]] = {
        "company": lambda cell: " ".join(printable(cell).split()),
        "company_id": lambda cell: "-".join(printable(cell).lower().split()),
        "fiscal_year": _year,
        "period_end": lambda cell: _date(cell, day_first).isoformat(),
        "language": _language,
    }
    values: dict[str, Any] = {}
    for column, read in readers.items():
        try:
            values |= {column: read(row[column])} if row[column] else {}
        except ValueError as error:
            raise row.error(f"{column} is {row[column][:40]!r}; {error}") from None
    if "period_end" in values:
        values.setdefault("fiscal_year", fiscal_year_of(date.fromisoformat(values["period_end"])))
    return values


def _year(cell: str) -> int:
    """ "2023/24" ends in 2024."""
    if match := _YEAR.fullmatch(cell):
        year = int(match[1] + match[2]) + bool(match[3])
        if year in _YEARS and str(year).endswith(match[3] or ""):
            return year
    raise ValueError("write the year in which the period ends, such as 2024")


def _language(cell: str) -> str:
    if code := _LANGUAGES.get(re.split(r"[-_ ]", cell.lower())[0]):
        return str(code)
    raise ValueError("write its two-letter code, such as en, de or el")


def _is_day_first(cells: list[str]) -> bool | None:
    """One date such as 31/03/2024 settles the order for the whole column."""
    pairs = [(int(match[1]), int(match[2])) for cell in cells if (match := _SLASHED.match(cell))]
    orders = {first > 12 for first, second in pairs if (first > 12) != (second > 12)}
    return orders.pop() if len(orders) == 1 else None


def _date(cell: str, day_first: bool | None) -> date:
    if re.fullmatch(r"\d{5}", cell):
        return _DAY_ZERO + timedelta(int(cell))
    orders = [True, False] if day_first is None else [day_first]
    if not _SLASHED.match(cell):
        orders = [not re.match(r"\d{4}", cell)]
    try:
        # A month alone ends on its last day. Two defaults show a year or month that is not given.
        days = {
            parser.parse(cell, default=default, dayfirst=order, ignoretz=True).date()
            for order in orders
            for default in (datetime(2000, 1, 31), datetime(2001, 3, 31))
        }
    except (ValueError, OverflowError):
        days = set()
    if len(days) != 1 or min(days).year not in _YEARS:
        unclear = "day and month can't be told apart, so " * (len(days) == len(orders) == 2)
        raise ValueError(f"{unclear}write a date such as 2024-03-31")
    return days.pop()
