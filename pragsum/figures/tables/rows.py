"""A table's rows, however the reader split or joined its lines."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from pragsum.figures.tables.years import years_in
from pragsum.figures.vocabulary import Vocabulary, squeeze
from pragsum.text.numbers import CELL, CURRENCY_SIGNS, DASHES

# White space inside a cell, leader dots, and dashes for nil that were set without a space.
# Each pattern starts with the character that it looks for, which makes the search much quicker.
_LOOSE = re.compile(
    rf"\s(?:(?<=[{CURRENCY_SIGNS}(].)\s*(?=[{DASHES}\d(.])"
    r"|(?<=[\d)].)\s*(?=[)%]|[pc¢](?:\s|\)|$))"
    # Kerning leaves a gap beside a number's marks: "7 ,608", "7, 608", "445. 1" and "17 .5".
    r"|(?<=\d.)(?=,\d{3})|(?<=\d, )(?=\d{3}(?![\d.]))|(?<=\d\. )(?=\d(?![\d.,]))"
    r"|(?<=7 )(?<!\.7 )(?<!\.\d7 )(?=\.\d))"
)
_LEADERS = re.compile(r"[.…_] ?(?:[.…_] ?){2,}")
_RUN_OF_DASHES = re.compile(r"[–—](?:(?=[–—])|(?<![\w\s(].)(?=[(\d]))")
_TOKENS = re.compile(r"\(\d{1,3}(?: \d{3})+(?:[.,]\d+)?\)|\S+")
_SPACED_MINUS = re.compile(rf"^([{DASHES}]) (?=\d)")
GROUPED_BY_SPACES = re.compile(rf"[{DASHES}(]?[1-9]\d{{0,2}}(?: \d{{3}})+(?:[.,]\d+)?\)?")
# A note's number, as "2.1a", "5(b)", "(7)", "[3]" or "IV", and what stands between two.
_REFERENCE = (
    r"(?:[A-Z]?\d[\d.,]*[a-z]?(?:\(\w{1,3}\))?|\(\d[\d.,]*[a-z]?\)"
    r"|[\[(]\w[\])]|\[\d+\]|[IVX]+\.?|[,&/*])"
)
_NOTES = re.compile(rf"(?: {_REFERENCE},?){{1,4}}$")
_NOTE = re.compile(r"\(?[1-9]\d?(?:[.,]\d\d?){0,3}\)?")
# Between tabs: a note such as "C5,C7" or "15.F.[3]", a date, an amount that OCR spoiled, or "n/a".
_OTHER_CELL = re.compile(r"(?!.*[^\W\d]{4})(?=.*\d).{1,22}|[nN][/.]?[aAmM]\.?|[A-Z.·x]|[IVX]+\.?")
_NUMBERING = re.compile(
    r"^(?:(?:\d{1,3}|[A-Z]|[IVX]{1,5}|[a-z])(?:[.-]\d)?[.)]+ |[IVX]{1,4} (?=[A-Z]))+"
)
_ASIDE = re.compile(
    r"\((?:[^()\d]{0,12}\d[^()]{0,24}|\w|[ivx]+|[IVX –-]+|[^()]*[+=][^()]*)\)|\[[^]]*\d]"
)
_HEADER_CELL = re.compile(r"[1-9]|[0-3]\d|5[0-3]|\(\d\)|\D*000\D*|[^\d\-–—]")
_DAY_OR_WEEKS = re.compile(r"28|29|30|31|52|53")
_PLAIN_AMOUNT = re.compile(r".*(?:\d[.,'’ ]\d{3}|\d[pc]$|[\d.,]\d\)$|^[$£€]\d)")
_FOOTNOTE_MARKS = re.compile(r"[*†‡⁰¹²³⁴-⁹⁽⁾,()]+")
# A tab, two numbers in a row, or one near the end. Most lines of prose have none.
_MAY_HAVE_CELLS = re.compile(rf"\t|[{DASHES}\d][)pc]*(?: [^\w]*[{DASHES}\d]|.{{0,8}}$)")
_LONGEST_LINE = 1500


class Row(NamedTuple):
    """A label and the numbers after it. Either may be missing."""

    label: str
    # The label's letters alone, without its numbering or references to notes.
    key: str
    cells: tuple[str, ...]
    # Where the row's block starts in the text, plus the row's place in the block.
    offset: int
    text: str
    has_amounts: bool
    # How many of the first cells stand in the label's column, so may be its last words.
    cells_in_label: int = 0


def rows_in(line: str, offset: int, words: Vocabulary) -> list[Row]:
    """A block's rows: one, unless the reader ran several together."""
    line = line[:_LONGEST_LINE]
    if not _MAY_HAVE_CELLS.search(line):
        return [_row(line, (), offset)]
    line = _LOOSE.sub("", _RUN_OF_DASHES.sub(r"\g<0> ", _LEADERS.sub(" ", line)))
    if "\t" in line and (row := _tabbed_row(line, offset)):
        return [_row(row.text, (), offset) if words.header["before_pages"].search(row.key) else row]
    rows: list[Row] = []
    label: list[str] = []
    cells: list[str] = []
    for token in _TOKENS.findall(line):
        if CELL.fullmatch(token):
            cells.append(token)
        elif not (cells and words.hundredths.fullmatch(token.lower())):
            if label and len(cells) > 1 and not (token[0].islower() or _is_header(cells)):
                rows.append(_row(" ".join(label), cells, offset + len(rows)))
                label, cells = [], []
            label += [*cells, token]
            cells = []
        elif not cells[-1][-1].isalpha():
            cells[-1] += "p" if token.lower().startswith("p") else "c"
    last = _row(" ".join(label), cells, offset + len(rows))
    return [*rows, _row(last.text, (), last.offset) if _ends_in_text(last, words) else last]


def _ends_in_text(row: Row, words: Vocabulary) -> bool:
    """Numbers that are no amounts, as in "Authorized shares — 500" and "on pages 54 – 113"."""
    if not row.has_amounts:
        return False
    counts_shares = row.cells[0] in DASHES and words.header["share_capital"].search(row.key)
    return bool(counts_shares or words.header["before_pages"].search(row.key))


def may_be_note(cell: str) -> bool:
    return bool(_NOTE.fullmatch(cell)) or not CELL.fullmatch(cell)


def with_whole_labels(rows: Iterable[Row], words: Vocabulary) -> Iterator[Row]:
    """The rows with each label that was set over several lines made whole."""
    held: Row | None = None
    for row in rows:
        if held and _continues(held, row, words):
            start = held.text if row.label else held.label
            row = _row(f"{start} {row.label}".strip(), row.cells, row.offset, row.cells_in_label)
        elif held:
            yield held
        held = None if row.has_amounts else row
        if row.has_amounts:
            yield row
    if held:
        yield held


def _continues(held: Row, row: Row, words: Vocabulary) -> bool:
    if not held.key or held.label.endswith((":", ".")):
        return False
    if words.labels["runs_on"].fullmatch(squeeze(held.label.rpartition(" ")[2])):
        return True
    if not row.label:
        return row.has_amounts
    return row.label.lstrip("(")[:1].islower() and not (
        row.has_amounts and words.labels["per_share"].search(held.key)
    )


def _tabbed_row(line: str, offset: int) -> Row | None:
    """None where the cells hold words, as those of a header or of two rows do."""
    first, *parts = line.split("\t")
    tokens = _TOKENS.findall(first)
    count = next((n for n, token in enumerate(reversed(tokens)) if not CELL.fullmatch(token)), None)
    if count is None:
        tokens, count, parts = [], 0, [first, *parts]
    cells = tokens[len(tokens) - count :]
    for part in parts:
        if (more := _cells_in(part)) is None:
            return None
        cells += more
    label = " ".join(tokens[: len(tokens) - count])
    return _row(label, cells, offset, count)


def _cells_in(part: str) -> list[str] | None:
    if " " not in part and CELL.fullmatch(part):
        return [part]
    part = _SPACED_MINUS.sub(r"\1", part.strip().removesuffix(" €").removeprefix("€ "))
    tokens = [
        token
        for token in part.split()
        if token not in CURRENCY_SIGNS and not _FOOTNOTE_MARKS.fullmatch(token)
    ]
    if GROUPED_BY_SPACES.fullmatch(part):
        return [part]
    if all(map(CELL.fullmatch, tokens)):
        return tokens
    return [part] if _OTHER_CELL.fullmatch(part) else None


def _is_header(cells: Sequence[str]) -> bool:
    """Whether the numbers are a heading's years or "000", with its days and weeks."""
    if not cells or not (years_in(cells[-1]) or _HEADER_CELL.fullmatch(cells[-1])):
        return False
    others = [cell for cell in cells if not years_in(cell)]
    has_long = len(others) < len(cells) or any("000" in cell for cell in cells)
    return has_long and all(map(_HEADER_CELL.fullmatch, others))


def _row(label: str, cells: Sequence[str], offset: int, in_label: int = 0) -> Row:
    text = " ".join([label, *cells]).strip()
    label = label.rstrip(f" {CURRENCY_SIGNS}")
    label = _NOTES.sub("", label) if cells else label
    key = squeeze(_ASIDE.sub("", _NUMBERING.sub("", label)))
    if len(cells) == 1:
        has_amounts = bool(key and CELL.fullmatch(cells[0]) and _PLAIN_AMOUNT.match(cells[0]))
    else:
        has_amounts = any(map(CELL.fullmatch, cells)) and not all(
            map(_DAY_OR_WEEKS.fullmatch, cells if not key else ["0"])
        )
    # A label may end in a year.
    is_header = _is_header(cells[in_label:] if len(cells) > in_label + 1 else cells)
    return Row(label, key, tuple(cells), offset, text, has_amounts and not is_header, in_label)
