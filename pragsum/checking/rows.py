"""A table's row, with tabs between its cells, read by the table's header."""

import re

from pragsum.checking.numerals import has_figure

# Digits that name a period or a unit, as in "FY24", "31 March" and "£'000".
_NAMING_DIGITS = re.compile(r"\b(?:FY ?|[QH])\d\d?\b|\b\d\d? [^\W\d]{3}|[^\W\d]{3} \d\d?,|000s?\b")
_NOTE = re.compile(r"^[^\t]*\t\w{1,2}(?:[.(,] ?\w\)?)?\t")


def is_header(row: str) -> bool:
    return not has_figure(_NAMING_DIGITS.sub("", row))


def column_names(row: str, header: str) -> list[str]:
    """One for each cell. Empty cells are lost in reading, so the two are aligned at the right."""
    count = row.count("\t")
    names = header.split("\t")[-count:] if count and row != header else []
    # One cell more than the header may be a note's number. More show that it is another table's.
    if len(names) < count - bool(_NOTE.search(row)):
        names = []
    return [""] * (count + 1 - len(names)) + names


def row_in_words(row: str, header: str) -> str:
    """As in "Revenue - 2024: £48m; 2023: £41m". Other text stays as it is."""
    label, *cells = (
        f"{name}: {cell}" if name else cell
        for name, cell in zip(column_names(row, header), row.split("\t"), strict=True)
    )
    return f"{label} - {'; '.join(cells)}" if cells else label
