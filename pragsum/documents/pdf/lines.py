"""A region's runs as lines and table rows."""

import re
from operator import attrgetter

from pragsum.documents.lists import split_list_mark
from pragsum.documents.pdf.geometry import DISPLAY, Line, Run, is_amount

_NUMBERING = re.compile(r"\(?(?:\d{1,2}(?:\.\d{1,2}){0,3}|[^\W\d_]|[IVXivx]{2,4})[.)]?|\*+")
_OPENS_AMOUNT = re.compile(r"[A-Z]{0,2}[$£€¥] ?\(?|\(")
_CLOSES_AMOUNT = frozenset({")", "%", ")%", "%)"})


def group_rows(runs: list[Run]) -> list[list[Run]]:
    """Runs that are in order of their baselines, as rows from left to right."""
    rows: list[list[Run]] = []
    for run in runs:
        if (
            rows
            and run.baseline - rows[-1][0].baseline < 0.45 * min(run.size, rows[-1][0].size) + 1
        ):
            rows[-1].append(run)
        else:
            rows.append([run])
    for row in rows:
        row.sort(key=attrgetter("left"))
    return rows


def build_lines(runs: list[Run], body_size: float) -> list[Line]:
    lines: list[Line] = []
    for row in group_rows(runs):
        if len(row) > 1 and row[0].size > DISPLAY * max(body_size, row[1].size):
            _put_before_its_neighbors(lines, row.pop(0), row)
        lines.append(_line(row))
    return lines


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
    cells, right, previous = [first.text], first.right, first
    for run in row[1:]:
        if run.text == previous.text and run.left < previous.left + 0.3 * run.size:
            continue  # drawn twice, for a shadow or to look bold
        joint = _joint(cells, previous, run)
        if joint is None:
            cells.append(run.text)
        else:
            cells[-1] += joint + run.text
        if len(cells) == 1:
            right = run.right
        previous = run
    main = max(row, key=lambda run: len(run.text))
    return Line(cells, first.left, right, main.baseline, main.size, main.weight)


def _joint(cells: list[str], previous: Run, run: Run) -> str | None:
    """What joins a run to the cell before it; None where it starts a cell."""
    gap = (run.left - previous.right) / run.size
    is_number = is_amount(run.text)
    if run.text in _CLOSES_AMOUNT and cells[-1][-1] in "0123456789)" and gap < 1.5:
        return ""
    if is_number and _OPENS_AMOUNT.fullmatch(cells[-1]) and not _OPENS_AMOUNT.fullmatch(run.text):
        return ""
    if gap < 0.1 and not is_number:
        return ""
    if gap < 0.6:
        return None if is_number and is_amount(cells[-1]) and gap > 0.3 else " "
    if is_number:
        return None
    if len(cells) == 1 and len(cells[0]) < 10 and gap < 8 and _is_mark(cells[0]):
        return " "
    return " " if gap < 1.5 and len(cells) == 1 and not is_amount(previous.text) else None


def _is_mark(text: str) -> bool:
    return bool(_NUMBERING.fullmatch(text)) or (
        len(text) < 3 and bool(split_list_mark(f"{text} x"))
    )
