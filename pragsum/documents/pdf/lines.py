"""A region's runs as lines and table rows."""

import re
from collections import Counter
from itertools import pairwise
from math import inf
from operator import attrgetter

from msgspec.structs import replace

from pragsum.documents.pdf.geometry import (
    DISPLAY,
    SMALL_TYPE,
    SUPERSCRIPTS,
    Line,
    Run,
    is_amount,
    is_figure,
    same_size,
)
from pragsum.text.lists import split_list_mark

_NUMBERING = re.compile(r"\(?(?:\d{1,2}(?:\.\d{1,2}){0,3}|[^\W\d_]|[IVXivx]{2,4})[.)]?|\*+")
# Word's second-level bullet, and what OCR and symbol fonts make of others.
_LETTER_BULLET = re.compile(r"[oeο§Øü¢©®°«=+]")
_OPENS_AMOUNT = re.compile(r"[A-Z]{0,2}[$£€¥] ?\(?|\(")
_CLOSES_AMOUNT = frozenset({")", "%", ")%", "%)"})


def group_rows(runs: list[Run]) -> list[list[Run]]:
    """Runs that are in order of their baselines, as rows from left to right."""
    rows: list[list[Run]] = []
    baseline, size = -inf, 0.0
    for run in runs:
        drop = run.baseline - baseline - 1
        if drop < 0.45 * size and drop < 0.45 * run.size:
            rows[-1].append(run)
        else:
            rows.append([run])
            baseline, size = run.baseline, run.size
    for row in rows:
        if len(row) > 1:
            row.sort(key=attrgetter("left"))
    return rows


def build_lines(runs: list[Run], body_size: float) -> list[Line]:
    lines: list[Line] = []
    rows = group_rows(runs)
    _split_numbers_from_labels([row for row in rows if len(row) > 1])
    for above, row, below in zip([[], *rows], rows, [*rows[1:], []], strict=False):
        if len(row) > 1 and (_is_tile(row, body_size) or _is_spaced_out(above, row, below)):
            text, size = " ".join(run.text for run in row), max(run.size for run in row)
            row = [replace(row[0], text=text, right=row[-1].right, size=size)]
        elif len(row) > 1 and row[0].size > DISPLAY * max(body_size, row[1].size):
            _put_before_its_neighbors(lines, row.pop(0), row)
        lines.append(_line(row))
    return lines


def _split_numbers_from_labels(rows: list[list[Run]]) -> None:
    """Parts a long label from a number that it touches, where that is aligned with a column."""
    edges = Counter(round(row[1].right) for row in rows if is_amount(row[1].text))
    for row in rows:
        run = row[0]
        if edges[round(run.right)] > 1:
            label, _, number = run.text.rpartition(" ")
            if is_amount(number) and label and not is_amount(label):
                left = run.right - 0.5 * run.size * len(number)
                row[:1] = (
                    replace(run, text=label, right=left - run.size),
                    replace(run, text=number, left=left),
                )


def _is_tile(row: list[Run], body_size: float) -> bool:
    """A large figure with its change beside it."""
    return len(row) == 2 and all(
        run.size > DISPLAY * body_size and is_figure(run.text) for run in row
    )


def _is_spaced_out(above: list[Run], row: list[Run], below: list[Run]) -> bool:
    """Whether a row is a line of text with a wide space, among lines that have none."""
    return (
        all(
            len(other) < 2 or (len(other) == 2 and is_mark(other[0].text))
            for other in (above, below)
        )
        and not is_mark(row[0].text)
        and all(
            0.6 * run.size < run.left - previous.right < 4 * run.size
            and not is_amount(run.text)
            and same_size(previous.size, run.size)
            for previous, run in pairwise(row)
        )
    )


def _put_before_its_neighbors(lines: list[Line], large: Run, row: list[Run]) -> None:
    """A drop capital or a tile's number is read before all the lines that stand beside it."""
    index = len(lines)
    while index and lines[index - 1].baseline > large.top and lines[index - 1].left > large.left:
        index -= 1
    if len(large.text) > 1 or not large.text.isalpha():
        lines.insert(index, _line([large]))
    elif index < len(lines):
        lines[index].cells[0] = large.text + lines[index].cells[0]
    else:
        row[0].text = large.text + row[0].text


def _line(row: list[Run]) -> Line:
    first = row[0]
    if len(row) == 1:
        return Line([first.text], first.left, first.right, first.baseline, first.size, first.weight)
    lengths = [len(run.text) for run in row]
    main = row[lengths.index(max(lengths))]
    line = Line([first.text], first.left, first.right, main.baseline, main.size, main.weight)
    cells, previous = line.cells, first
    for run in row[1:]:
        if run.text == previous.text and run.left < previous.left + 0.3 * run.size:
            continue  # drawn twice, for a shadow or to look bold
        if previous is first and _is_marked_by(first, run):
            line.is_marked = True
            cells[0] = f"{'•' if _LETTER_BULLET.fullmatch(first.text) else first.text} {run.text}"
        elif _is_footnote_mark(previous, run):
            cells[-1] += run.text.translate(SUPERSCRIPTS)
        elif (separator := _separator(cells, previous, run)) is None:
            cells.append(run.text)
        else:
            cells[-1] += separator + run.text
        if len(cells) == 1:
            line.right = run.right
        elif not line.next_left:
            line.next_left = run.left
        previous = run
    return line


def _is_marked_by(mark: Run, run: Run) -> bool:
    gap = (run.left - mark.right) / run.size
    return 0.6 <= gap < 8 and is_mark(mark.text) and not is_amount(run.text)


def _is_footnote_mark(previous: Run, run: Run) -> bool:
    """A mark that was drawn apart from the text that it follows is a run of its own."""
    return (
        run.size < SMALL_TYPE * previous.size
        and previous.baseline - run.baseline > 0.18 * previous.size
        and abs(run.left - previous.right) < 0.4 * previous.size
        and len(run.text) < 3
        and run.text.isdigit()
    )


def _separator(cells: list[str], previous: Run, run: Run) -> str | None:
    """What joins a run to the cell before it; None where it starts a cell."""
    gap = (run.left - previous.right) / run.size
    if _completes_amount(cells[-1], run.text, gap):
        return ""
    if is_amount(run.text):
        return None if gap >= 0.6 or (gap > 0.3 and is_amount(cells[-1])) else " "
    if gap < 0.1 and previous.size < 2 * run.size:
        return ""
    is_in_label = gap < 1.5 and len(cells) == 1 and not is_amount(previous.text)
    return " " if gap < 0.6 or is_in_label else None


def _completes_amount(cell: str, text: str, gap: float) -> bool:
    """Whether this is the bracket after a number, or the number after a currency sign."""
    if text in _CLOSES_AMOUNT and cell[-1] in "0123456789)" and gap < 1.5:
        return True
    return (
        is_amount(text)
        and bool(_OPENS_AMOUNT.fullmatch(cell))
        and not _OPENS_AMOUNT.fullmatch(text)
    )


def is_mark(text: str) -> bool:
    """Whether this, standing by itself before a line, is its number or its bullet."""
    return len(text) < 10 and bool(
        _NUMBERING.fullmatch(text)
        or _LETTER_BULLET.fullmatch(text)
        or (len(text) < 3 and split_list_mark(f"{text} x"))
    )
