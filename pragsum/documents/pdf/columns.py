"""Reading order: cuts a page along its gutters into regions that read from top to bottom.

A table has gutters too. They are told from those between columns by what stands on either side.
"""

from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from itertools import accumulate, pairwise
from operator import attrgetter

from pragsum.documents.lists import is_bullet
from pragsum.documents.pdf.geometry import DISPLAY, Page, Run, is_amount, is_figure, same_size
from pragsum.documents.pdf.lines import is_mark

_PROSE_LENGTH = 24
# The cells of a row are drawn within so many runs of each other; a column is mostly drawn whole.
_DRAWN_TOGETHER = 8
# These two bound the work on a page of scattered text, such as a map.
_MOST_GUTTERS_TRIED = 16
_MOST_CUTS = 40

_BASELINE = attrgetter("baseline")


@dataclass(frozen=True, slots=True)
class _Gutter:
    x: float
    # The slice of the region's runs that it parts.
    start: int
    stop: int
    height: float


def find_regions(page: Page, body_size: float) -> list[list[Run]]:
    """Regions in reading order, each with its runs from top to bottom."""
    regions = []
    waiting = _split_spread(page, sorted(page.runs, key=_BASELINE))[::-1]
    cuts = 0
    while waiting:
        runs = waiting.pop()
        gutter = _tallest_gutter(runs, body_size) if cuts < _MOST_CUTS else None
        if gutter is None:
            regions.append(runs)
        else:
            waiting += [part for part in _cut(runs, gutter, body_size) if part][::-1]
            cuts += 1
    return [runs for runs in regions if runs]


def _split_spread(page: Page, runs: list[Run]) -> list[list[Run]]:
    """The two printed pages of a spread, or else the page whole."""
    fold, margin = page.width / 2, page.width / 80
    if page.width < page.height or any(
        run.left < fold + margin and run.right > fold - margin for run in runs
    ):
        return [runs]
    halves = _sides(runs, fold)
    # The right half of a wide table has no sentences or labels.
    wordy = sum(len(run.text) >= _PROSE_LENGTH for run in halves[1])
    return halves if wordy >= 3 else [runs]


def _sides(runs: list[Run], x: float) -> list[list[Run]]:
    return [[run for run in runs if run.left < x], [run for run in runs if run.left >= x]]


def _tallest_gutter(runs: list[Run], body_size: float) -> _Gutter | None:
    edges = _edges(runs, body_size)
    spans = _spans(runs, body_size) if edges else []
    gutters = []
    for x in edges:
        crossings = [index for index, (left, right) in enumerate(spans) if left < x < right]
        for above, below in pairwise([-1, *crossings, len(runs)]):
            if below - above > 3:
                start, stop = _whole_rows(runs, above, below)
                if stop - start > 2:
                    height = runs[stop - 1].baseline - runs[start].baseline
                    gutters.append(_Gutter(x, start, stop, height))
    gutters.sort(key=attrgetter("height"), reverse=True)
    real = (
        each for each in gutters if _parts_columns(runs[each.start : each.stop], each.x, body_size)
    )
    return next(real, None)


def _spans(runs: list[Run], body_size: float) -> list[tuple[float, float]]:
    """Where no gutter may pass: through a run, or between it and the number that follows it."""
    drawn = {run.order: run for run in runs}
    spans = []
    for run in runs:
        cell = drawn.get(run.order + 1)
        is_in_row = (
            cell is not None
            and abs(cell.baseline - run.baseline) < 0.3 * run.size
            and cell.size <= DISPLAY * body_size
            and cell.text[-1] in "0123456789)%$"
            and is_amount(cell.text)
        )
        right = max(run.right, cell.left) if cell and is_in_row else run.right
        spans.append((run.left, right + 0.3 * body_size))
    return spans


def _edges(runs: list[Run], body_size: float) -> list[float]:
    """Where a column may start: just left of text that has other text wholly to its left."""
    nearest = min((run.right for run in runs if len(run.text) > 2), default=float("inf"))
    lefts = sorted(
        run.left
        for run in runs
        if run.left > nearest
        and (run.size > DISPLAY * body_size or not is_amount(run.text) or is_bullet(run.text))
    )
    groups: list[list[float]] = []
    for left in lefts:
        if groups and left - groups[-1][0] < 0.6 * body_size:
            groups[-1].append(left)
        else:
            groups.append([left])
    groups.sort(key=len, reverse=True)
    return sorted(group[0] - 0.5 for group in groups[:_MOST_GUTTERS_TRIED])


def _whole_rows(runs: list[Run], above: int, below: int) -> tuple[int, int]:
    """The runs between two others, less those on the baseline of either."""
    start, stop = above + 1, below
    if above >= 0:
        start = bisect_right(runs, runs[above].baseline + 2, start, stop, key=_BASELINE)
    if below < len(runs):
        stop = bisect_left(runs, runs[below].baseline - 2, start, stop, key=_BASELINE)
    return start, stop


def _parts_columns(band: list[Run], x: float, body_size: float) -> bool:
    left, right = _sides(band, x)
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
    start = bisect_left(left, run.baseline - 0.3 * run.size, key=_BASELINE)
    stop = bisect_right(left, run.baseline + 0.3 * run.size, start, key=_BASELINE)
    return max(left[start:stop], key=attrgetter("right"), default=None)


def _vote(neighbor: Run | None, run: Run, body_size: float) -> float:
    """How much a run speaks for a column of its own, or, below zero, for a row across the gap."""
    is_display = run.size > DISPLAY * body_size
    is_number = is_amount(run.text) and not (is_display and is_figure(run.text))
    is_prose = len(run.text) >= _PROSE_LENGTH
    if is_number and len(run.text) == 1 and run.text not in "-–—0123456789$£€":
        return 0  # a bullet
    if neighbor is None:
        return 0.1 if is_number else 1 if is_prose or is_display else 0.4
    drawn_after = run.order - neighbor.order
    if is_number:
        if abs(drawn_after) <= _DRAWN_TOGETHER:
            return -1
        return -0.6 if abs(run.baseline - neighbor.baseline) < 0.5 else -0.2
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
    if len(neighbor.text) >= _PROSE_LENGTH:
        return 1 if is_prose else -0.3
    return 0.3 if is_prose else -0.6


def _is_change(text: str) -> bool:
    return text[0] in "+-–−(▲▼↑↓" and "%" in text


def _cut(runs: list[Run], gutter: _Gutter, body_size: float) -> list[list[Run]]:
    band = runs[gutter.start : gutter.stop]
    breaks = _section_breaks(band, gutter.x, body_size, is_last=gutter.stop == len(runs))
    if breaks:
        edges = [0, *(gutter.start + index for index in breaks), len(runs)]
        return [runs[start:stop] for start, stop in pairwise(edges)]
    return [runs[: gutter.start], *_sides(band, gutter.x), runs[gutter.stop :]]


def _section_breaks(band: list[Run], x: float, body_size: float, *, is_last: bool) -> list[int]:
    """Where white space across both columns ends them, rather than falling there by chance."""
    drawn = sorted(band, key=attrgetter("order"))
    switches = sum((one.left < x) != (other.left < x) for one, other in pairwise(drawn))
    on_right = [index for index, run in enumerate(band) if run.left >= x]
    is_drawn_by_rows = switches > min(len(on_right), len(band) - len(on_right))
    latest = list(accumulate((run.order for run in band), max))
    earliest = list(accumulate((run.order for run in reversed(band)), min))[::-1]
    breaks = []
    for index in range(1, len(band)):
        run = band[index]
        space = (run.top - band[index - 1].baseline) / body_size
        if space < 1:
            continue
        is_heading_below = index > on_right[-1] and not is_last and len(band) - index <= 2
        is_drawn_later = latest[index - 1] < earliest[index]
        is_title_above = index == 1 and space > 3 and band[0].left >= x
        if (
            is_heading_below
            or is_title_above
            or (is_drawn_later and (not is_drawn_by_rows or space > 3.5))
        ):
            breaks.append(index)
    return breaks
