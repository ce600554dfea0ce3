"""CSV and TSV files, as spreadsheets save them and people type them."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice

from pragsum.documents.decoding import WESTERN_CODE_PAGES, decode_text
from pragsum.documents.signatures import OFFICE_CONTAINER, ZIP
from pragsum.errors import UnreadableError
from pragsum.text.folding import WORD, fold_forms, snake_case
from pragsum.text.numbers import parse_typed_number
from pragsum.text.spreadsheets import unguarded

SHEET_SUFFIXES = (".csv", ".tsv")
# A column's name, and its synonyms. The first of these that the header has is taken.
Columns = Mapping[str, Sequence[str]]

# NUL stands for a sheet of one column, in which commas may be unquoted.
_SEPARATORS = "\0,;\t|"
_MOST_ROWS_ABOVE_HEADER = 50
_NAMED_SEPARATOR = re.compile(r'"?sep=(.)"?[,;\t ]*(?:\r\n?|\n)', re.IGNORECASE)


@dataclass(frozen=True)
class Row:
    # As a spreadsheet numbers it.
    number: int
    cells: Mapping[str, str]
    # Why the cells can't be trusted. Reading one raises it, so a caller can fail this row alone.
    damage: str | None = None

    def __getitem__(self, column: str) -> str:
        """The cell without the spaces around it; "" where it is empty or there is none."""
        if self.damage:
            raise self.error(self.damage)
        return self.cells.get(column, "")

    def decimal(self, column: str) -> float | None:
        """A number with a decimal point or comma, and no mark between thousands."""
        if not (cell := self[column]):
            return None
        if (number := parse_typed_number(cell.replace("\N{MINUS SIGN}", "-"))) is None:
            raise self.error(f"{column} is {cell[:40]!r}; write a number, such as 4 or 4.5")
        return number

    def error(self, cause: str) -> UnreadableError:
        return UnreadableError(f"row {self.number}: {cause}")


@dataclass(frozen=True)
class Sheet:
    # In the file's order: wanted columns by their own names, others in lower_snake_case.
    columns: tuple[str, ...]
    rows: list[Row]


def read_sheet(data: bytes, required: Columns, optional: Columns | None = None) -> Sheet:
    """The header is the first row that names every required column; what is above it is a title."""
    if data.startswith((ZIP, OFFICE_CONTAINER)):
        raise UnreadableError("this is a workbook, not CSV; save the sheet as CSV UTF-8")
    text = unicodedata.normalize("NFC", decode_text(data, WESTERN_CODE_PAGES)).replace("\0", "")
    separators = _SEPARATORS
    if named := _NAMED_SEPARATOR.match(text):
        separators, text = named[1], text[named.end() :]
    lines = io.StringIO(text, newline="").readlines()
    csv.field_size_limit(max(len(text), csv.field_size_limit()))
    wanted = {**required, **(optional or {})}
    separator, header_number, header = _find_header(lines, separators, required, wanted)
    columns = _name_columns(header, wanted)
    if twice := [name for name in wanted if columns.count(name) > 1]:
        raise UnreadableError(f"row {header_number}: two columns are named {twice[0]}; keep one")
    rows = []
    for number, cells in islice(_records(lines, separator), header_number, None):
        if any(cells) and cells != header:
            damage = None
            if any(cells[len(header) :]):
                damage = (
                    f"it has {len(cells)} cells, and the header {len(header)}; "
                    f"put double quotes around a cell that holds {separator!r}"
                )
            named_cells = {name: cell for name, cell in zip(columns, cells, strict=False) if name}
            rows.append(Row(number, named_cells, damage))
    return Sheet(tuple(filter(None, columns)), rows)


def _find_header(
    lines: list[str], separators: str, required: Columns, wanted: Columns
) -> tuple[str, int, list[str]]:
    """Finds the header: the row with the most wanted columns, and of those the first."""
    found = []
    for separator in separators:
        try:
            for number, cells in islice(_records(lines, separator), _MOST_ROWS_ABOVE_HEADER):
                names = wanted.keys() & _name_columns(cells, wanted)
                fit = (-len(required.keys() - names), len(names), -number, len(cells))
                found.append((fit, separator, number, cells))
        except UnreadableError:
            continue  # with the right separator, it is raised again when the rows are read
    _, separator, number, header = max(found, key=lambda each: each[0], default=((), "", 0, []))
    if missing := [name for name in required if name not in _name_columns(header, wanted)]:
        raise UnreadableError(
            f"no column is named {' or '.join(missing)}; "
            f"put a header above the rows, such as: {','.join(wanted)}"
        )
    return separator, number, header


def _name_columns(header: list[str], wanted: Columns) -> list[str]:
    keys = [_key(cell) for cell in header]
    names = {}
    for name, synonyms in wanted.items():
        present = [key for key in map(_key, (name, *synonyms)) if key in keys and key not in names]
        if present:
            names[present[0]] = name
    return [names.get(key, snake_case(cell)) for key, cell in zip(keys, header, strict=True)]


def _key(name: str) -> str:
    return "".join(WORD.findall(fold_forms(name)))


def _records(lines: list[str], separator: str) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    number = 0
    while (start := reader.line_num) < len(lines):
        number += 1
        try:
            cells = next(reader)
        except csv.Error:
            if reader.line_num > start + 1 or lines[start].count('"') % 2:
                raise UnreadableError(
                    f"row {number}: a cell opens a double quote and doesn't close it; "
                    'close it, and write a quote inside a quoted cell as ""'
                ) from None
            # Typed by hand: text or a space follows a closing quote.
            cells = next(csv.reader([lines[start]], delimiter=separator, skipinitialspace=True))
        yield number, [_clean(cell) for cell in cells]


def _clean(cell: str) -> str:
    return re.sub(r"\r\n?", "\n", unguarded(cell.strip())).strip()
