"""Whether a strip of white parts two columns, or only the cells of a table or a list."""

from bisect import bisect_left, bisect_right
from operator import attrgetter

from pragsum.documents.pdf.geometry import DISPLAY, Run, is_amount, is_figure, same_size
from pragsum.documents.pdf.lines import is_mark

BY_BASELINE = attrgetter("baseline")
PROSE_LENGTH = 24
# The cells of a row are drawn within so many runs of each other; a column is mostly drawn whole.
_DRAWN_TOGETHER = 8


def sides(runs: list[Run], x: float) -> list[list[Run]]:
    return [[run for run in runs if run.left < x], [run for run in runs if run.left >= x]]


def parts_columns(band: list[Run], x: float, body_size: float) -> bool:
    left, right = sides(band, x)
    if not left or not right:
        return False
    # What stands above or below all of the left side, such as a centered title, says nothing.
    top, bottom = left[0].top - body_size, left[-1].baseline + body_size
    right = [run for run in right if run.baseline > top and run.top < bottom]
    if not right:
        return False
    nearest = min(right, key=attrgetter("left"))
    reach = max(nearest.right, nearest.left + 4 * body_size)
    facing = [run for run in right if run.left < reach]
    return sum([_vote(_neighbor(left, run), run, body_size) for run in facing]) > 1


def _neighbor(left: list[Run], run: Run) -> Run | None:
    """The nearest run that stands beside this one, on its left."""
    start = bisect_left(left, run.baseline - 0.3 * run.size, key=BY_BASELINE)
    stop = bisect_right(left, run.baseline + 0.3 * run.size, start, key=BY_BASELINE)
    return max(left[start:stop], key=attrgetter("right"), default=None)


def _vote(neighbor: Run | None, run: Run, body_size: float) -> float:
    """How much a run speaks for a column of its own, or, below zero, for a row across the gap."""
    is_display = run.size > DISPLAY * body_size
    is_number = is_amount(run.text) and not (is_display and is_figure(run.text))
    is_prose = _is_prose(run.text)
    if is_number and len(run.text) == 1 and run.text not in "-–—0123456789$£€":
        return 0  # a bullet
    if neighbor is None:
        return 0.1 if is_number else 1 if is_prose or is_display else 0.4
    drawn_after = run.order - neighbor.order
    is_level = abs(run.baseline - neighbor.baseline) < 0.5
    is_beside_text = len(neighbor.text) > 40 or _is_wrapped(neighbor.text)
    if abs(drawn_after) > 2 and is_beside_text and not (is_number and is_level):
        return 1 if is_prose else 0.5
    if is_number:
        return -1 if abs(drawn_after) <= _DRAWN_TOGETHER else -0.6 if is_level else -0.2
    if is_display:
        if neighbor.size <= DISPLAY * body_size:
            return -1 if 0 < drawn_after <= 2 else 0.5
        return -2 if _is_change(run.text) and not _is_change(neighbor.text) else 2
    is_near = run.left - neighbor.right < max(3 * neighbor.size, 5 * run.size)
    if is_near and neighbor.size > DISPLAY * run.size and is_figure(neighbor.text):
        return -3  # a tile's label, beside its number
    if is_near and is_mark(neighbor.text):
        return -3 if is_prose else -1
    if abs(drawn_after) > _DRAWN_TOGETHER or not same_size(neighbor.size, run.size):
        return 1
    if _is_prose(neighbor.text):
        return 1 if is_prose else -0.3
    return 0.3 if is_prose else -0.6


def _is_prose(text: str) -> bool:
    return len(text) >= PROSE_LENGTH or _is_wrapped(text)


def _is_wrapped(text: str) -> bool:
    return text[0].islower() and text.count(" ") > 1


def _is_change(text: str) -> bool:
    return text[0] in "+-–−(▲▼↑↓" and "%" in text
