"""A statement's rows, however the reader split or joined its lines."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from pragsum.figures.cells import CELL, DASHES, SYMBOLS, is_grouped_by_spaces
from pragsum.figures.search import Report
from pragsum.figures.vocabulary import squeeze
from pragsum.text.patterns import Terms

# White space inside a cell, leader dots, and dashes for nil that were set without a space.
_LOOSE = re.compile(
    rf"(?<=[{SYMBOLS}(])\s+(?=[\d(.{DASHES}])|(?<=[\d)])\s+(?=[)%]|[pc¢](?:\s|\)|$))"
)
_LEADERS = re.compile(r"(?:[.…_] ?){3,}")
_RUN_OF_DASHES = re.compile(r"(?<=[–—])(?=[–—(\d])(?<![\w\s(][–—])|(?<=[–—])(?=[–—])")
_BRACKETED_GROUPS = re.compile(r"\(\d{1,3}(?: \d{3})+(?:[.,]\d+)?\)|\S+")
_SPACED_MINUS = re.compile(rf"^([{DASHES}]) (?=\d)")
# A note's number, as "2.1a", "5(b)", "(7)", "[3]" or "IV", and what stands between two.
_REFERENCE = (
    r"(?:[A-Z]?\d[\d.,]*[a-z]?(?:\(\w{1,3}\))?|\(\d[\d.,]*[a-z]?\)"
    r"|[\[(]\w[\])]|\[\d+\]|[IVX]+\.?|[,&/*])"
)
_NOTES = re.compile(rf"(?: {_REFERENCE},?){{1,4}}$")
_NUMBERING = re.compile(r"^(?:\d{1,3}|[A-Z]|[IVX]{1,4}|[a-z])(?:\.\d)?[.)] ")
_ASIDE = re.compile(r"\((?:[^()\d]{0,12}\d[^()]{0,16}|\w|[^()]*[+=][^()]*)\)")
_HEADER_CELL = re.compile(
    r"[1-9]|[0-3]\d|5[0-3]|\(\d\)|\D{0,3}(?:19|20)\d{2,3}\D*|\d\d\.\d\d\.\d*|\D*000\D*|\D"
)
_LONGEST_LINE = 1500


@dataclass(frozen=True, slots=True)
class Row:
    """A label and the numbers after it. Either may be missing."""

    label: str
    # The label's letters alone, without its numbering or references to notes.
    key: str
    cells: tuple[str, ...]
    offset: int
    text: str


def rows_in(report: Report, index: int) -> list[Row]:
    """A block's rows: one, unless the reader ran several together."""
    offset = report.starts[index]
    rows = []
    words: list[str] = []
    cells: list[str] = []
    start = 0
    tokens = _tokens(report.blocks[index].text[:_LONGEST_LINE])
    for place, token in enumerate(tokens):
        if CELL.fullmatch(token):
            cells.append(token)
            continue
        if cells and report.words.hundredths.fullmatch(token.lower()):
            continue
        if words and len(cells) > 1 and not _is_header(cells):
            rows.append(_row(" ".join(words), tuple(cells), offset, " ".join(tokens[start:place])))
            words, start = [], place
        else:
            words += cells
        words.append(token)
        cells = []
    return [*rows, _row(" ".join(words), tuple(cells), offset, " ".join(tokens[start:]))]


def is_data(row: Row) -> bool:
    return len(row.cells) > 1 and not _is_header(row.cells)


def joined(rows: Iterable[Row], terms: Terms) -> Iterator[Row]:
    """The rows with each label that was set over two lines made whole."""
    held: Row | None = None
    for row in rows:
        if held and _continues(held, row, terms):
            label = f"{held.label} {row.label}".strip()
            row = _row(label, row.cells, row.offset, f"{held.text} {row.text}")
        elif held:
            yield held
        held = None if row.cells[1:] else row
        if row.cells[1:]:
            yield row
    if held:
        yield held


def _is_header(cells: Sequence[str]) -> bool:
    """Whether the numbers are a heading's years or "000", with its days and weeks."""
    has_long = any(len(cell) > 2 and cell[0] != "(" for cell in cells)
    return has_long and all(map(_HEADER_CELL.fullmatch, cells))


def _continues(held: Row, row: Row, terms: Terms) -> bool:
    if not held.key or held.label.endswith((":", ".")) or not is_data(row):
        return False
    last_word = squeeze(held.label.rpartition(" ")[2])
    if terms["runs_on"].fullmatch(last_word):
        return True
    return not row.label or (row.label[0].islower() and not terms["per_share"].search(held.key))


def _tokens(line: str) -> list[str]:
    line = _LOOSE.sub("", _RUN_OF_DASHES.sub(" ", _LEADERS.sub(" ", line)))
    parts = line.split("\t")
    if len(parts) < 3:
        tokens = _BRACKETED_GROUPS.findall(line)
    else:
        tokens = []
        for part in parts:
            part = _SPACED_MINUS.sub(r"\1", part.removesuffix(" €"))
            tokens += [part] if is_grouped_by_spaces(part) else part.split()
    return tokens


def _row(label: str, cells: tuple[str, ...], offset: int, text: str) -> Row:
    label = _NOTES.sub("", label.rstrip(f" {SYMBOLS}"))
    key = squeeze(_ASIDE.sub("", _NUMBERING.sub("", label)))
    return Row(label, key, cells, offset, text)
