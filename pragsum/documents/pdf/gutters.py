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
    # Text above or below the whole left side, such as a centered title, gets no vote.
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
    # A table's amounts may sit a little lower in their cells than its labels do.
    reach = (0.45 if is_amount(run.text) else 0.3) * run.size
    start = bisect_left(left, run.baseline - reach, key=BY_BASELINE)
    stop = bisect_right(left, run.baseline + reach, start, key=BY_BASELINE)
    return max(left[start:stop], key=attrgetter("right"), default=None)


def _vote(neighbor: Run | None, run: Run, body_size: float) -> float:
    """How much a run speaks for a column of its own, or, below zero, for a row across the gap."""
    is_display = run.size > DISPLAY * body_size
    is_number = is_amount(run.text) and not (is_display and is_figure(run.text))
    if is_number and len(run.text) == 1 and run.text not in "-–—0123456789$£€":
        return 0  # a bullet
    if neighbor is None:
        return _vote_alone(run, is_number, is_display)
    if _is_beside_unrelated_text(neighbor, run, is_number):
        return 1 if _is_prose(run.text) else 0.5
    if is_number:
        return _vote_of_number(neighbor, run)
    if is_display:
        return _vote_of_display_type(neighbor, run, body_size)
    return _vote_of_text(neighbor, run)


def _vote_alone(run: Run, is_number: bool, is_display: bool) -> float:
    if is_number:
        return 0.1
    return 1 if is_display or _is_prose(run.text) else 0.4


def _is_beside_unrelated_text(neighbor: Run, run: Run, is_number: bool) -> bool:
    """Whether the neighbor is running text that was drawn at another time."""
    is_text = len(neighbor.text) > 40 or _is_wrapped(neighbor.text)
    is_cell = is_number and _is_level(neighbor, run)
    return abs(run.order - neighbor.order) > 2 and is_text and not is_cell


def _vote_of_number(neighbor: Run, run: Run) -> float:
    if abs(run.order - neighbor.order) <= _DRAWN_TOGETHER:
        return -1
    return -0.6 if _is_level(neighbor, run) else -0.2


def _vote_of_display_type(neighbor: Run, run: Run, body_size: float) -> float:
    if neighbor.size <= DISPLAY * body_size:
        return -1 if 0 < run.order - neighbor.order <= 2 else 0.5
    return -2 if _is_change(run.text) and not _is_change(neighbor.text) else 2


def _vote_of_text(neighbor: Run, run: Run) -> float:
    is_prose = _is_prose(run.text)
    if run.left - neighbor.right < max(3 * neighbor.size, 5 * run.size):
        if neighbor.size > DISPLAY * run.size and is_figure(neighbor.text):
            return -3  # a tile's label, beside its number
        if is_mark(neighbor.text):
            return -3 if is_prose else -1
    if abs(run.order - neighbor.order) > _DRAWN_TOGETHER or not same_size(neighbor.size, run.size):
        return 1
    if _is_prose(neighbor.text):
        return 1 if is_prose else -0.3
    return 0.3 if is_prose else -0.6


def _is_level(neighbor: Run, run: Run) -> bool:
    return abs(run.baseline - neighbor.baseline) < 0.5


def _is_prose(text: str) -> bool:
    return len(text) >= PROSE_LENGTH or _is_wrapped(text)


def _is_wrapped(text: str) -> bool:
    return text[0].islower() and text.count(" ") > 1


def _is_change(text: str) -> bool:
    return text[0] in "+-–−(▲▼↑↓" and "%" in text
