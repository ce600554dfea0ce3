"""CSV that a spreadsheet opens rightly, and in which no text runs as a formula."""

import csv
import io
import math
import re
from collections.abc import Iterable, Sequence
from numbers import Number

# Some spreadsheets skip leading spaces, and some take the full-width signs too.
_FORMULA = re.compile(r"'*(?:[\t\r\n]|[\s\ufeff\u200b]*[=+\-@＝＋－＠])")
_NUMBER = re.compile(r"-[0-9]+(?:\.[0-9]+)?(?:[eE][+-]?[0-9]+)?")
_CONTROL = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff]")


def to_csv(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """Write it as UTF-8, with its line ends as they are: `path.write_bytes(text.encode())`."""
    sheet = io.StringIO()
    writer = csv.writer(sheet)
    writer.writerow(map(_cell, header))
    writer.writerows(map(_cell, row) for row in rows)
    text = sheet.getvalue()
    # Excel reads UTF-8 only after a byte order mark. ASCII needs none, which spares scripts.
    return text if text.isascii() else f"\ufeff{text}"


def unguarded(cell: str) -> str:
    """The text of a cell that `to_csv` wrote, without the apostrophe that it may have added."""
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def _cell(value: object) -> str:
    if value is None or (isinstance(value, float) and math.isnan(value)):
        return ""
    if value != -math.inf and isinstance(value, Number):
        return str(value)
    text = _CONTROL.sub(" ", str(value))
    return f"'{text}" if _FORMULA.match(text) and not _NUMBER.fullmatch(text) else text
