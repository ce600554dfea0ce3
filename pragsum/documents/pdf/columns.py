"""Reading order: cuts a page along its gutters into regions that read from top to bottom."""

from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from itertools import accumulate, pairwise
from operator import attrgetter

from pragsum.documents.pdf.geometry import DISPLAY, Page, Run, is_amount
from pragsum.documents.pdf.gutters import BY_BASELINE, PROSE_LENGTH, parts_columns, sides
from pragsum.text.lists import is_bullet

# These two bound the work on a page of scattered text, such as a map.
_MOST_GUTTERS_TRIED = 16
_MOST_CUTS = 40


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
    waiting = _split_spread(page, sorted(page.runs, key=BY_BASELINE))[::-1]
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
    halves = sides(runs, fold)
    # The right half of a wide table has no sentences or labels.
    wordy = sum(len(run.text) >= PROSE_LENGTH for run in halves[1])
    return halves if wordy >= 3 else [runs]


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
        each for each in gutters if parts_columns(runs[each.start : each.stop], each.x, body_size)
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
        start = bisect_right(runs, runs[above].baseline + 2, start, stop, key=BY_BASELINE)
    if below < len(runs):
        stop = bisect_left(runs, runs[below].baseline - 2, start, stop, key=BY_BASELINE)
    return start, stop


def _cut(runs: list[Run], gutter: _Gutter, body_size: float) -> list[list[Run]]:
    band = runs[gutter.start : gutter.stop]
    breaks = _section_breaks(band, gutter.x, body_size, is_last=gutter.stop == len(runs))
    if breaks:
        edges = [0, *(gutter.start + index for index in breaks), len(runs)]
        return [runs[start:stop] for start, stop in pairwise(edges)]
    return [runs[: gutter.start], *sides(band, gutter.x), runs[gutter.stop :]]


def _section_breaks(band: list[Run], x: float, body_size: float, *, is_last: bool) -> list[int]:
    """Where white space across both columns ends them, rather than falling there by chance."""
    spaces = [(run.top - above.baseline) / body_size for above, run in pairwise(band)]
    gaps = {index: space for index, space in enumerate(spaces, 1) if space >= 1}
    breaks = _gaps_in_drawing(band, x, gaps)
    if gaps.get(1, 0) > 3 and band[0].left >= x:
        breaks.add(1)  # below a title
    if not is_last:
        breaks |= gaps.keys() & _starts_of_next_heading(band, x)
    return sorted(breaks)


def _gaps_in_drawing(band: list[Run], x: float, gaps: dict[int, float]) -> set[int]:
    """The gaps below which everything was drawn later than what is above."""
    orders = [run.order for run in band]
    latest, earliest = list(accumulate(orders, max)), list(accumulate(orders[::-1], min))[::-1]
    found = {index for index in gaps if latest[index - 1] < earliest[index]}
    # Where both sides were drawn row by row, the order of drawing tells little, so more space must.
    if found and _is_drawn_by_rows(band, x):
        return {index for index in found if gaps[index] > 3.5}
    return found


def _starts_of_next_heading(band: list[Run], x: float) -> range:
    """The last two runs may head what follows, if they stand below all of the right column."""
    last_on_right = max(index for index, run in enumerate(band) if run.left >= x)
    return range(max(last_on_right + 1, len(band) - 2), len(band))


def _is_drawn_by_rows(band: list[Run], x: float) -> bool:
    drawn = sorted(band, key=attrgetter("order"))
    switches = sum((one.left < x) != (other.left < x) for one, other in pairwise(drawn))
    return switches > min(map(len, sides(band, x)))
